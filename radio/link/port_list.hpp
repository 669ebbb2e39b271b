#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "radio/link/port_name.hpp"

namespace mirobridge::radio {

struct ListedPort {
    std::string path;
    std::string description;
    std::optional<UsbIdentity> usb;
};

/// This computer's serial ports, by path. Ptys are not among them.
std::vector<ListedPort> list_ports();

/// The identity of `port`, if that tells it from all other `ports`, and so finds it again after a replug.
std::optional<UsbIdentity> lasting_identity(const ListedPort& port, std::span<const ListedPort> ports);

/// The path of the one port with this identity. Throws Error if there is none, or more than one.
std::string find_port(const UsbIdentity& identity, std::span<const ListedPort> ports);

}  // namespace mirobridge::radio
