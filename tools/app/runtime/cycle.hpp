#pragma once

#include <map>

#include "core/loop/loop.hpp"
#include "radio/link/link_update.hpp"
#include "tools/app/runtime/request.hpp"

namespace mirobridge::runtime {

/// What an outside strategy told the loop in one cycle.
struct Answers {
    std::optional<Orders> orders;
    std::optional<Places> places;
    std::map<int, Swing> swings;
    std::vector<bool> lines_up;  ///< each time that it was asked
};

/// All that entered the loop in one cycle, and what came of it. A list of these plays again exactly.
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
