#pragma once

#include <optional>

#include "core/geometry/vec2.hpp"
#include "core/time.hpp"

namespace mirobridge {

/// Decides on sightings that lie too far from a track. One alone is a false detection. Several in a row, each near the
/// last, show that the thing really is there.
class JumpGate {
public:
    /// Once for each picture, `elapsed` after the last. `outlier` is empty if there was no such sighting. True when
    /// they have lasted for `needed`.
    bool confirms(std::optional<Vec2> outlier, Seconds elapsed, Seconds needed) {
        constexpr double top_speed = 6;  // m/s
        constexpr int least_sightings = 3;
        constexpr Seconds longest_gap{0.05};
        since_last_ += elapsed;
        if (!outlier) {
            if (since_last_ > longest_gap) reset();
            return false;
        }
        const bool continues = sightings_ > 0 && distance(*outlier, last_) < 0.03 + top_speed * since_last_.count();
        lasted_ = continues ? lasted_ + since_last_ : Seconds(0);
        sightings_ = continues ? sightings_ + 1 : 1;
        last_ = *outlier;
        since_last_ = {};
        return sightings_ >= least_sightings && lasted_ >= needed;
    }

    /// The track has been seen where it was expected.
    void reset() { sightings_ = 0; }

private:
    Vec2 last_;
    Seconds since_last_{};
    Seconds lasted_{};
    int sightings_ = 0;
};

}  // namespace mirobridge
