#pragma once

#include <string>

#include "radio/link/port_name.hpp"

namespace mirobridge::radio {

/// Where datagrams to an address really go, however it is spelt.
struct UdpDestination {
    std::string host;         ///< numeric
    bool is_loopback{false};  ///< within 127.0.0.0/8
    bool is_group{false};     ///< broadcast or multicast
};

/// Sends nothing, but may wait for a name server. Throws Error if the name is unknown, or there is no route.
UdpDestination resolve(const UdpAddress& address);

}  // namespace mirobridge::radio
