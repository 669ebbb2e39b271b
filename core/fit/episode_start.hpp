#pragma once

#include "core/fit/episodes.hpp"

namespace mirobridge {

/// The robots and the ball of an episode at its first frame, from that frame and those before it. The model bridges
/// the camera's noise: only what it leaves unexplained is smoothed.
World start_of(const Episode& episode, const PlayLog& log, const Setup& setup);

}  // namespace mirobridge
