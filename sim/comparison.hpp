#pragma once

#include "sim/rollout.hpp"

namespace mirobridge::sim {

/// How far the simulator is off in one kind of situation.
struct SituationError {
    struct Miss {
        Episode episode;
        double distance = 0;  ///< m, at its end
    };

    Episode::Kind kind = Episode::Kind::driving;
    std::vector<Miss> misses;  ///< the worst first
    double median = 0;         ///< m
    double ninetieth_percentile = 0;
    Seconds duration{};  ///< the median, of its episodes

    /// Whether there are enough episodes to go by.
    bool is_known() const { return misses.size() >= 5; }
    /// m: the median that a calibrated lab stays under in ordinary play.
    double limit() const;
    bool is_poor() const { return is_known() && median > limit(); }
};

/// One for each kind, in the order of `episode_kinds`. Robots that are not calibrated count only if none is.
std::vector<SituationError> compare(const PlayLog& log, const std::vector<Episode>& episodes, const Setup& setup);

}  // namespace mirobridge::sim
