#pragma once

#include <optional>
#include <string>
#include <variant>

#include "core/referee/rules.hpp"
#include "core/referee/ruling.hpp"
#include "core/world/world.hpp"
#include "tools/app/runtime/mode.hpp"

// Everything that a user can ask of a session. Places are on the field, in metres. The session checks every number
// and robot, and answers what it cannot do with a warning in `Snapshot::notices`.
namespace mirobridge::runtime {
namespace request {

/// Lets real robots move, and simulated ones play on after a stop.
struct Arm {};
/// Stops every robot, and disarms.
struct Stop {};
/// Ends the session, and the program with it.
struct Quit {};
/// Ends the session, so that another can follow it.
struct Close {};
/// The process was suspended, and has been continued.
struct Resumed {};
/// Adds a line to the notices, from a part of the program that is outside the loop.
struct Warn {
    std::string text;
};

/// Between the simulator and whichever of `real` and `mixed` was used last.
struct Switch {};
/// Any change of mode disarms.
struct ChooseMode {
    Mode mode = Mode::sim;
};
/// It is built and loaded in the background, while the old one plays on. Real robots are disarmed when it takes over.
/// `name` is as for `--strategy`, so it can be any program: whoever posts this decides which names to let through.
struct ChooseStrategy {
    Team team = Team::blue;
    std::string name;
};
/// The goal that the lab's own team defends. A change disarms.
struct ChooseSide {
    Side side = Side::left;
};
/// From nil all. `config::load_rules` gives the rules for a name.
struct StartMatch {
    Rules rules;
    Team kicks_off = Team::blue;
};

/// Only a simulated robot.
struct PlaceRobot {
    RobotId robot;
    Vec2 position;
    std::optional<Angle> heading;  ///< by default, the one that it has
};
/// Only a simulated ball. With a velocity it is thrown.
struct PlaceBall {
    Vec2 position;
    Vec2 velocity;  ///< m/s, up to 10
};
/// This and the next two are for our own simulator, in mode `sim`.
struct Pause {
    bool paused = true;
};
/// Pauses, and plays one cycle.
struct Step {};
struct SetSpeed {
    static constexpr double slowest = 0.1;
    static constexpr double fastest = 8;

    double speed = 1;  ///< game time for each second
};
/// Goes to the simulator, in free play, from a world such as a recording's. It is refused during a match.
struct StartFrom {
    World world;
    Side blue_side = Side::left;
    bool paused = true;
};

/// Puts what is simulated back where the scene has it.
struct RestartScene {};

/// How long a `Drive` or a `Reposition` moves a robot. Renew it about every 0.1 s for as long as the key is down.
inline constexpr Seconds lease{0.3};

/// Takes one robot from its strategy, in any mode and whatever the referee says. When the lease lapses the robot stops,
/// and it stands until `HandBack`. That holds for each robot that is taken.
struct Drive {
    static constexpr double full_speed = 0.5;  ///< m/s

    RobotId robot;
    double left = 0;  ///< from -1 to 1 of `full_speed`; with the other wheel at 0, this is a single motor
    double right = 0;
    double leg = 0;  ///< if it has one: from -1, drawing back, to 1, kicking at its top speed

    /// For arrows or a stick, each from -1 to 1. A positive turn is to the left.
    static Drive steering(RobotId robot, double forward, double turn) {
        constexpr double turning_share = 0.25;
        return {robot, forward - turning_share * turn, forward + turning_share * turn};
    }
};
/// Takes a robot in hand, and brings it to the centre, facing up. A simulated one is put there. A real one drives
/// there under the same lease.
struct Reposition {
    RobotId robot;
};
/// Gives the robot that was taken last back to its strategy.
struct HandBack {};

}  // namespace request

/// A `Ruling` overrules the referee. Changing sides by one disarms.
using Request = std::variant<request::Arm, request::Stop, request::Quit, request::Close, request::Resumed,
                             request::Warn, request::Switch, request::ChooseMode, request::ChooseStrategy,
                             request::ChooseSide, request::StartMatch, Ruling, request::PlaceRobot, request::PlaceBall,
                             request::Pause, request::Step, request::SetSpeed, request::StartFrom,
                             request::RestartScene, request::Drive, request::Reposition, request::HandBack>;

/// Whether it is one of these kinds.
template <typename... Kinds>
bool is(const Request& request) {
    return (std::holds_alternative<Kinds>(request) || ...);
}

template <typename... Kinds>
bool is(const std::optional<Request>& request) {
    return request && is<Kinds...>(*request);
}

}  // namespace mirobridge::runtime
