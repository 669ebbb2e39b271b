#pragma once

#include "vision/geometry/refine.hpp"

namespace mirobridge::vision {

/// A length, and its standard deviation.
struct Estimate {
    double value = 0;  ///< m
    double sigma = 0;  ///< m
};

/// The walls' inner faces are all that shows depth to a camera that looks straight down: the lower it hangs, the wider
/// they are, and the further it hangs from one, the wider that one is. Fits the placement to them too, and returns
/// the camera's height by them. Returns nothing if they do not show clearly. The placement is left alone then, and also
/// if they contradict a known height.
std::optional<Estimate> fit_wall_faces(Refinement& refinement, const FitInput& input,
                                       const std::optional<Corners>& clicks);

}  // namespace mirobridge::vision
