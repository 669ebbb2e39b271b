#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/loop/arena.hpp"
#include "core/loop/mode.hpp"
#include "core/referee/rules.hpp"
#include "core/referee/ruling.hpp"
#include "core/strategy/strategy.hpp"

// All that can change the loop, as values. The loop is deterministic, so its inputs and observations replay exactly.
// An input that points to an object also describes it, so that a replay can put another in its place.
namespace mirobridge {

/// A robot that a person drives in place of its strategy and the referee. Arming and stops hold for it as for any.
struct ManualCommand {
    RobotId robot;
    WheelSpeeds wheels;
    std::optional<Pose> destination;  ///< on the field; if there is one, it drives there and `wheels` do not count
    Swing swing;

    friend bool operator==(const ManualCommand&, const ManualCommand&) = default;
};

namespace input {

/// Stops real wheels, disarms, and carries on in another arena with the same strategies.
struct Enter {
    Mode mode = Mode::sim;
    std::vector<RobotId> real_robots;
    bool ball_is_real = false;
    bool dry_run = false;
    bool placed_from_outside = false;
    Arena* arena = nullptr;  ///< has to outlive the loop
};

Enter entering(Mode mode, Arena& arena);

/// Lets the robots go, those that the supervisor has stopped too. A refusal becomes a notice.
struct Arm {
    bool granted = false;  ///< what came of it, for a replay, which has no hardware to ask
};

/// Disarms, and holds simulated robots too, until `Arm`.
struct Stop {};

/// Disarms, and says why.
struct Fault {
    std::string cause;
};

/// Puts what is simulated where `world` has it.
struct Place {
    World world;
};

/// The simulated robots that restarts leave off the field from now on.
struct TurnOff {
    std::vector<RobotId> robots;
};

/// Where robots that no strategy of ours drives are to stand for the restart in hand, on the field.
struct RequestPlaces {
    std::vector<SeenRobot> robots;
};

/// Who plays a team from now on.
struct SetStrategy {
    enum class Kind {
        nobody,
        built_in,
        team_file,
        outside,  ///< a program, whose answers depend on timing and have to be recorded
        client,   ///< the same, over a league's protocol
    };

    bool is_outside() const { return kind == Kind::outside || kind == Kind::client; }

    Team team = Team::blue;
    Kind kind = Kind::nobody;
    std::string name;
    std::string team_file;         ///< as YAML
    int serial = 0;                ///< the same for as long as it is the same object, which remembers what it has seen
    Strategy* strategy = nullptr;  ///< null for nobody; it has to live until the team gets another
};

/// Takes one robot of a driven team from its strategy; any that was taken before stands. With no command, the robot
/// that was taken last is given back.
struct Manual {
    std::optional<ManualCommand> command;
};

}  // namespace input

/// A `Ruling` overrules the referee. `Rules` are for the next match that is started.
using Input = std::variant<input::Enter, input::Arm, input::Stop, input::Fault, input::Place, input::SetStrategy,
                           input::Manual, input::TurnOff, input::RequestPlaces, Ruling, Rules>;

}  // namespace mirobridge
