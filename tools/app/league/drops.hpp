#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace mirobridge::league {

enum class Fault {
    malformed,
    oversized,
    flooding,
    not_a_number,
    unknown_robot,
    not_theirs,
    from_elsewhere,
    second_sender
};

/// Counts what came over the network and was dropped, and has a warning for the first of each kind at each place.
class Drops {
public:
    /// `place` is what was listening: "FIRASim's commands at 127.0.0.1:20011".
    void count(const std::string& place, Fault fault);

    std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }
    /// One line for each kind at each place, with how many there have been.
    std::vector<std::string> totals() const;

private:
    std::map<std::pair<std::string, Fault>, std::int64_t> counts_;
    std::vector<std::string> warnings_;
};

}  // namespace mirobridge::league
