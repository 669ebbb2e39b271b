#pragma once

#include <map>
#include <variant>

#include "core/loop/loop.hpp"
#include "radio/link/link_update.hpp"
#include "tools/app/runtime/request.hpp"

// All that enters the loop, as plain values. The loop is deterministic, so a list of cycles plays again exactly.
namespace mirobridge::runtime {
namespace input {

/// Play starts in an arena, or moves to one.
struct Enter {
    Mode mode = Mode::sim;
    std::vector<RobotId> real_robots;
    bool ball_is_real = false;
    bool dry_run = false;
};

struct Arm {
    bool granted = false;  ///< by the arena
};

struct Stop {};

struct Fault {
    std::string cause;
};

struct Place {
    World world;
};

/// Who plays a team from now on.
struct Cast {
    enum class Kind {
        nobody,
        built_in,
        team_file,
        outside,  ///< a program or a client, whose answers depend on timing and are kept as `Answers`
    };

    Team team = Team::blue;
    Kind kind = Kind::nobody;
    std::string name;
    std::string team_file;  ///< as YAML
    int serial = 0;         ///< the same for as long as it is the same object, which remembers what it has seen
};

struct SetHand {
    std::optional<Hand> hand;
};

}  // namespace input

using Input = std::variant<input::Enter, input::Arm, input::Stop, input::Fault, input::Place, input::Cast,
                           input::SetHand, Ruling, Rules>;

/// What an outside strategy told the loop in one cycle.
struct Answers {
    std::optional<Orders> orders;
    std::optional<Places> places;
    std::map<int, Swing> swings;
    std::vector<bool> lines_up;  ///< each time that it was asked
};

struct Cycle {
    Seconds wall_time{};

    std::vector<Input> before;  ///< since the last cycle's commands
    bool ticked = false;        ///< false while paused: the loop neither sensed nor acted
    bool saw_picture = false;
    Observation observation;  ///< on the arena's clock
    std::vector<std::string> faults;
    std::vector<Input> during;  ///< between sensing and acting
    PerTeam<Answers> answers;

    // What came of it, and why.
    std::vector<Command> commands;
    std::vector<radio::Written> radio;
    std::vector<Request> requests;
    std::vector<Notice> notices;
};

}  // namespace mirobridge::runtime
