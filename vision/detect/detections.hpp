#pragma once

#include <optional>
#include <vector>

#include "core/world/observation.hpp"
#include "vision/geometry/pixel.hpp"

namespace mirobridge::vision {

struct DetectedRobot {
    Team team = Team::blue;     ///< for an unidentified robot, a guess from its colours
    std::optional<int> number;  ///< none for an unidentified robot, whose heading is unknown too
    Pose pose;
    Pixel pixel;        ///< the centre of its top
    Angle pixel_angle;  ///< where its front points in the picture: 0 is right, a quarter turn is up
    double score = 0;   ///< how well the taught top fits, up to 1
};

struct DetectedBall {
    Vec2 position;
    Pixel pixel;
};

/// What one frame shows.
struct Detections {
    Seconds time{};
    std::optional<DetectedBall> ball;
    std::vector<DetectedRobot> robots;  ///< the taught ones in the order of teaching, then the unidentified
};

/// Overwrites `observation`, reusing its memory.
void to_observation(const Detections& detections, Observation& observation);

}  // namespace mirobridge::vision
