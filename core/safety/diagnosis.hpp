#pragma once

#include <deque>
#include <optional>
#include <span>
#include <string>

#include "core/control/residual.hpp"

// Why a robot does not do as it is told. Only directions are compared, so no calibration is needed.
namespace mirobridge {

/// The cosine of the angle between two motions: 1 if they are alike, -1 if they are opposite, and 0 if either is none.
double agreement(const Travel& told, const Travel& measured);

/// Whether a wheel clearly went against its command. A wall can hold a wheel or turn a robot, but it cannot do this.
bool opposes(const Travel& told, const Travel& measured);

/// The mistake in building or teaching a robot that best explains this motion, and its cure. It follows the robot's
/// name.
std::string likely_cause(std::span<const Residual> residuals);

struct TimedPose {
    Seconds time;
    Pose pose;
};

/// Whether a path has jumped back, and is going exactly the same way again, as in a video that loops.
bool is_replayed(const std::deque<TimedPose>& path);

/// How well the robot that took this path obeyed the commands of these residuals, which were another robot's. Nothing
/// if it hardly moved.
std::optional<double> agreement_of(const std::deque<TimedPose>& path, const std::deque<Residual>& residuals,
                                   double track);

}  // namespace mirobridge
