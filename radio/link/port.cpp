#include "radio/link/port.hpp"

#include "radio/link/asio_port.hpp"

namespace mirobridge::radio {

std::unique_ptr<Port> make_port(const std::string& name, int baud, std::optional<DeviceIdentity> known) {
    const PortName parsed = parse_port_name(name);
    if (const auto* address = std::get_if<UdpAddress>(&parsed)) return make_udp_port(*address, std::move(known));
    const auto* identity = std::get_if<UsbIdentity>(&parsed);
    return make_serial_port(name, identity != nullptr ? std::optional(*identity) : std::nullopt, baud,
                            std::move(known));
}

}  // namespace mirobridge::radio
