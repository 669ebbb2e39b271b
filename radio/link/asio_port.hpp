#pragma once

#include <boost/asio/error.hpp>
#include <optional>

#include "core/error.hpp"
#include "radio/link/port.hpp"
#include "radio/link/port_name.hpp"

// The two kinds of port behind `make_port`, and what they share.
namespace mirobridge::radio {

/// With `usb`, `path` only names it until it has been found.
std::unique_ptr<Port> make_serial_port(std::string path, std::optional<UsbIdentity> usb, int baud,
                                       std::optional<DeviceIdentity> known);
std::unique_ptr<Port> make_udp_port(UdpAddress address, std::optional<DeviceIdentity> known);

inline constexpr std::size_t read_size = 1024;

/// The count of a transfer that may not have been possible yet.
inline std::size_t transferred(std::size_t count, const boost::system::error_code& error) {
    namespace errors = boost::asio::error;
    if (error && error != errors::would_block && error != errors::interrupted) {
        throw Error(error == errors::eof ? "it hung up" : error.message());
    }
    return count;
}

}  // namespace mirobridge::radio
