#pragma once

#include <string>
#include <vector>

#include "config/lab.hpp"
#include "core/loop/setup.hpp"
#include "radio/calibration/body_calibration.hpp"
#include "radio/link/link_settings.hpp"

namespace mirobridge::runtime {

/// The body under one top.
struct BodyAssignment {
    RobotId id;
    int address = 0;
    radio::Wiring wiring;
    radio::Mount mount;
};

/// A robot whose stored measurements no longer hold, and are not applied.
struct StaleRobot {
    RobotId id;
    bool is_driven = false;  ///< gently, as if it had no motor calibration
    std::string advice;      ///< the cause, the effect and the cure
};

/// One team's radio, and the robots that it reaches.
struct TeamLink {
    radio::LinkSettings settings;
    std::vector<BodyAssignment> robots;
    std::vector<int> unpaired;  ///< numbers whose usual body is under another top, and which have no other
    std::vector<StaleRobot> stale;
};

std::vector<radio::LinkSettings> settings_of(const std::vector<TeamLink>& links);

/// A lab's tops paired with its bodies, and what follows from that for the game.
struct Roster {
    Setup setup;
    std::vector<TeamLink> links;  ///< the lab's own team, then the other if it has a radio
};

/// A top's body is the one that the lab file's `roster` gives, or else the one that it had when it was last twitched,
/// or else the one whose address is its number. Whichever claims a body first keeps it.
Roster make_roster(const config::Lab& lab);

}  // namespace mirobridge::runtime
