#pragma once

#include "core/fit/episodes.hpp"

namespace mirobridge {

/// The robots and the ball of an episode at its first frame, from that frame and those before it. The model bridges
/// the camera's noise: only what it leaves unexplained is smoothed.
World start_of(const Episode& episode, const PlayLog& log, const Setup& setup);

/// m/s by which the camera's noise and the unseen spin make the ball's speed uncertain. The ball has to take part.
double ball_speed_error(const Episode& episode, const PlayLog& log, const Setup& setup);

}  // namespace mirobridge
