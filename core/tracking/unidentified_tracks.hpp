#pragma once

#include <span>
#include <vector>

#include "core/tracking/point_filter.hpp"
#include "core/world/world.hpp"

namespace mirobridge {

/// Gives robots that all look alike a lasting number and a velocity, by matching the nearest pairs first.
class UnidentifiedTracks {
public:
    /// Overwrites `unidentified` with those seen often enough to be believed.
    void update(Seconds elapsed, std::span<const Vec2> seen, std::vector<UnidentifiedRobot>& unidentified);
    void forget() { tracks_.clear(); }

private:
    struct Track {
        PointFilter point;
        int number = -1;  ///< none until it is believed
        int sightings = 1;
        Seconds unseen_for{};
        bool matched = true;
    };

    void match(std::span<const Vec2> seen);
    int free_number() const;

    std::vector<Track> tracks_;
    std::vector<Vec2> unmatched_;
};

}  // namespace mirobridge
