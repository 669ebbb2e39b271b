#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "radio/format/encoder.hpp"
#include "radio/link/port.hpp"
#include "radio/link/port_name.hpp"
#include "tools/app/doctor/checks.hpp"

namespace mirobridge::doctor {
namespace {

constexpr std::array usual_bauds{9600, 19200, 38400, 57600, 115200, 230400, 460800, 921600};

/// Text and escaping make a frame's length depend on the speeds, so this tries many.
std::size_t most_bytes_a_cycle(const radio::LinkSettings& link, const std::vector<int>& addresses) {
    constexpr int steps = 128;
    radio::Encoder encoder(link.format, link.team);
    std::size_t most = 0;
    for (int step = -steps; step <= steps; ++step) {
        const double throttle = static_cast<double>(step) / steps;
        std::vector<radio::RobotCommand> commands;
        for (const int address : addresses) commands.push_back({address, {throttle, throttle}});
        std::size_t bytes = 0;
        for (const radio::Bytes& frame : encoder.encode(commands)) bytes += frame.size();
        most = std::max(most, bytes);
    }
    return most;
}

void check_budget(const radio::LinkSettings& link, const std::vector<int>& addresses, double rate, Findings& findings) {
    const int baud = link.baud_rate();
    const std::size_t bytes = most_bytes_a_cycle(link, addresses);
    const double needed = radio::bits_per_byte * static_cast<double>(bytes) * rate;
    const std::string found =
        fmt::format("up to {} bytes a cycle in {}, {:.3g} times a second, take {:.0f} % of {} baud", bytes,
                    link.format.name, rate, 100 * needed / baud, baud);
    if (needed <= baud) return findings.fine(found);

    const double delivered = rate * baud / needed;
    const auto enough = std::ranges::lower_bound(usual_bauds, needed);
    const std::string cure = enough == usual_bauds.end()
                                 ? "put fewer robots on this port"
                                 : fmt::format("use {} baud at both ends, or put fewer robots on this port", *enough);
    if (link.format.timeout && Seconds(1 / delivered) > *link.format.timeout) {
        findings.broken(fmt::format("{}, so the robots time out between commands; {}", found, cure));
    } else {
        findings.doubtful(fmt::format("{}, so each robot gets {:.0f} commands a second; {}", found, delivered, cure));
    }
}

void check_port(const std::string& name, int baud, Findings& findings) {
    try {
        const std::unique_ptr<radio::Port> port = radio::make_port(name, baud);
        port->open();
        const bool udp = port->kind() == radio::Port::Kind::udp;
        port->close();
        findings.fine(udp ? "there is a route to " + name : name + " opens, and is free");
    } catch (const Error& error) {
        findings.broken(error.what());
    }
}

}  // namespace

Findings check_link(const runtime::TeamLink& link, double rate) {
    const radio::LinkSettings& settings = link.settings;
    Findings findings;
    try {
        for (const auto& [port, addresses] : radio::addresses_by_port(settings)) {
            check_port(port, settings.baud_rate(), findings);
            if (!std::holds_alternative<radio::UdpAddress>(radio::parse_port_name(port))) {
                check_budget(settings, addresses, rate, findings);
            }
        }
    } catch (const Error& error) {
        findings.broken(error.what());
    }
    // The reference firmware reads no mBot's sensors.
    const std::string cure = settings.format.sensors ? "" : "; the reference firmware mends that";
    for (const std::string& warning : radio::warnings_about(settings.format)) findings.doubtful(warning + cure);
    return findings;
}

}  // namespace mirobridge::doctor
