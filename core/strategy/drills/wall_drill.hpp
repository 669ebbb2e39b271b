#pragma once

#include "core/random.hpp"
#include "core/strategy/strategy.hpp"

namespace mirobridge {

/// One robot drives slowly into a side wall, again and again, at several angles, and tries to turn there. Whether it
/// sticks or slides shows the friction between them.
class WallDrill {
public:
    WheelSpeeds drive(const Situation& situation, const Player& player, Random& random);

private:
    std::optional<Pose> start_;  ///< of the next push
    std::optional<Seconds> pushing_since_;
    int pushes_ = 0;
};

}  // namespace mirobridge
