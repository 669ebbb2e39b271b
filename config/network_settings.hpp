#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "config/value.hpp"
#include "core/time.hpp"

namespace mirobridge::config {

/// An IPv4 address and a UDP port. The league's protocols know no other kind.
struct Endpoint {
    std::array<std::uint8_t, 4> address{};
    std::uint16_t port = 0;

    bool is_multicast() const { return address[0] >= 224 && address[0] <= 239; }
    friend bool operator==(const Endpoint&, const Endpoint&) = default;
};

/// "127.0.0.1:20011"
std::string name(const Endpoint& endpoint);

/// How far multicast goes, and whose multicast is heard.
enum class Reach { machine, lan };

/// One FIRASim, whether it is the real one or mirobridge in its place.
struct FiraSettings {
    Endpoint vision{{224, 0, 0, 1}, 10002};
    Endpoint commands{{127, 0, 0, 1}, 20011};
    double wheel_radius = 0.02;  ///< m; commands are in rad/s of such a wheel
};

struct NetworkSettings {
    enum class Referee { ours, outside, none };
    enum class Simulator { ours, firasim };

    Reach reach = Reach::machine;
    Seconds silence{0.25};  ///< after which a client's robot stops
    bool lockstep = false;  ///< the simulator waits for the clients, and not for the clock
    Referee referee = Referee::ours;
    Simulator simulator = Simulator::ours;
    FiraSettings fira;     ///< for `--serve fira`
    FiraSettings firasim;  ///< for `simulator: firasim`
    Endpoint calls{{224, 5, 23, 2}, 10003};
    Endpoint placements{{224, 5, 23, 2}, 10004};
    Endpoint simurosot{{127, 0, 0, 1}, 6000};
    Endpoint ssl_vision{{224, 5, 23, 2}, 10015};
    std::optional<Endpoint> assistant;  ///< is told where the referee wants a real ball

    bool uses_firasim() const { return simulator == Simulator::firasim; }
};

/// The lab file's `network` section.
NetworkSettings read_network(const Value& value);

/// `value` as ADDRESS:PORT, after `scheme` if it has to start with one.
Endpoint as_endpoint(const Value& value, std::string_view scheme = {});

}  // namespace mirobridge::config
