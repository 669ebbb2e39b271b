#pragma once

#include "tools/testbed/bench/bench.hpp"

// Everything that `mirobridge bench` times.
namespace mirobridge::bench {

/// What most labs run, and the yardstick: OpenCV, to BGR, to HSV, then for seven colours a threshold, an opening,
/// contours and moments. It stops at blobs.
Contender hsv_recipe();

/// From a frame to the poses of all robots and the ball.
Contender detector_tracking();
Contender detector_without_history();

}  // namespace mirobridge::bench
