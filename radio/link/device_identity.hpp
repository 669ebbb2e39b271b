#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "radio/link/port_name.hpp"

namespace mirobridge::radio {

/// What a port's name stood for when it was opened. Linux gives names and numbers to the next device that comes, so a
/// port is opened again by this, and not by its name.
struct DeviceIdentity {
    /// Differs for a file that has been made anew.
    using FileStamp = std::array<std::int64_t, 3>;

    /// The USB socket, the Bluetooth address, the numeric IP address, or else the device's own path.
    std::string location;
    std::optional<UsbIdentity> usb;
    bool has_duplicate{false};  ///< another adapter has the same `usb`, so only `location` tells them apart
    bool is_lost{false};        ///< it has been looked for in vain
    std::optional<FileStamp> pty;
    std::optional<FileStamp> link;  ///< the symbolic link that led to the pty
};

/// These follow symbolic links, and go by the device's number.
bool is_pty(const std::string& path);
bool is_bluetooth(const std::string& path);

DeviceIdentity identify_device(const std::string& path);

/// The present path of the device that was at `path`. Opens nothing. Throws Error if it is not there.
std::string find_device(DeviceIdentity& device, const std::string& path);

}  // namespace mirobridge::radio
