#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/time.hpp"

namespace mirobridge::soak {

/// A time in which robots may not move.
struct Ban {
    std::string cause;
    Seconds since{};
    Seconds deadline{};          ///< after `since`: from then on every robot has to have been told to stop
    std::optional<int> address;  ///< of the one robot that it is for
};

/// Judges a controller by its radio bytes alone. It starts with every robot banned, since nobody has armed yet.
class Inspector {
public:
    explicit Inspector(const std::vector<int>& addresses);

    void impose(Ban ban);
    void lift(const std::string& cause);
    /// The user has armed.
    void lift_all() { bans_.clear(); }

    /// A command that was sent no earlier than `sent`.
    void hear(int address, bool moves, Seconds sent);
    /// A robot cannot be told anything before this time, such as while its port is gone.
    void set_reachable_from(int address, Seconds time) { robots_.at(address).reachable_from = time; }
    /// Call it when all that was sent by `now` has been heard: falling silent is no way to stop a robot.
    void check_stops(Seconds now);
    /// A robot that stops by itself after `timeout` of silence is driving a wheel.
    void see_driven(int address, Seconds timeout, Seconds now);

    /// Whether the last command to some robot in reach moves it.
    bool any_moves(Seconds now) const;
    /// When a moving command was last heard.
    Seconds last_move() const { return last_move_; }
    /// By cause: the longest that it took until the robots were told to stop.
    const std::map<std::string, Seconds>& slowest_stops() const { return slowest_stops_; }
    /// At most one for each ban.
    const std::vector<std::string>& violations() const { return violations_; }

private:
    struct Robot {
        bool moves = false;
        Seconds reachable_from{};
    };
    struct BanInForce : Ban {
        bool timed = false;
        bool broken = false;

        bool covers(int robot, Seconds time) const {
            return address.value_or(robot) == robot && time > since + deadline;
        }
    };

    void accuse(int address, const char* offence, Seconds time, Seconds grace);

    std::map<int, Robot> robots_;
    std::vector<BanInForce> bans_;
    Seconds last_move_{-1};
    std::map<std::string, Seconds> slowest_stops_;
    std::vector<std::string> violations_;
};

}  // namespace mirobridge::soak
