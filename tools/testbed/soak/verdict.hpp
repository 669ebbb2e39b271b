#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/time.hpp"
#include "tools/testbed/soak/usage.hpp"

namespace mirobridge::soak {

/// What one soak has seen.
struct Findings {
    Seconds duration{};
    std::map<std::string, int> faults;             ///< how many there were of each kind
    std::map<std::string, Seconds> slowest_stops;  ///< by kind of fault
    int switches = 0;
    std::vector<Usage> during_play;  ///< the controller's, in each second of lab time
    std::vector<Usage> during_switches;
    std::vector<std::string> violations;
};

/// Adds a violation if the controller took more than `most_memory` MB, or holds more the longer it runs.
void judge_usage(Findings& findings, double most_memory);

/// A few lines on one soak, its violations among them.
std::string account_of(const Findings& findings, const std::string& title);

/// Each kind of fault: how often it came, and how soon the robots were told to stop.
std::string table_of_faults(const std::vector<Findings>& soaks);

}  // namespace mirobridge::soak
