#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/time.hpp"
#include "core/world/team.hpp"
#include "radio/format/format.hpp"

namespace mirobridge::radio {

inline constexpr double bits_per_byte = 10;  ///< on a serial line, with start and stop bits

/// How one team's robots are reached. A port is a path, `usb:VID:PID[:SERIAL]` or `udp://HOST:PORT`.
struct LinkSettings {
    Team team{Team::blue};
    Format format;
    std::vector<int> addresses;         ///< the radio addresses in use
    std::string port;                   ///< for every address that is not in `ports`
    std::map<int, std::string> ports;   ///< by address
    std::optional<int> baud;            ///< by default, the format's
    std::optional<Seconds> reset_wait;  ///< of silence after opening; by default 2 s, and none for a pty or UDP
    bool polls_sensors = false;         ///< only if the format has sensors

    [[nodiscard]] int baud_rate() const { return baud.value_or(format.baud); }
};

/// Whether the format can address this robot, and it is not left out of a list of ports.
bool can_reach(const LinkSettings& link, int address);

/// The addresses behind each port of a link, rising. Throws Error if some robot cannot be reached.
std::map<std::string, std::vector<int>> addresses_by_port(const LinkSettings& link);

/// Whether no hardware can be behind it: each of its ports is a pty, or a UDP address within 127.0.0.0/8.
bool is_test_link(const LinkSettings& link);

/// What a lab should know about its format's dangers, a sentence each.
std::vector<std::string> warnings_about(const Format& format);

}  // namespace mirobridge::radio
