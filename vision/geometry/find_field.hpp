#pragma once

#include "vision/frame.hpp"
#include "vision/geometry/placement.hpp"

namespace mirobridge::vision {

enum class FieldSearch {
    quick,     ///< a camera that looks nearly straight down, with square pixels
    thorough,  ///< one that is tilted by up to 20°, or whose pixels are not square
};

/// Rough placements worth refining, the likeliest first. The field's drawing is slid over a small copy of the picture
/// at every size, for a few lenses, and turned as the picture's straight edges suggest. It proposes something for any
/// picture at all.
std::vector<Placement> propose_placements(const Frame& frame, const FitInput& input, FieldSearch search);

}  // namespace mirobridge::vision
