#pragma once

#include "vision/detect/patch.hpp"
#include "vision/detect/top_model.hpp"

namespace mirobridge::vision {

/// How a patch of the picture relates to a top.
struct Comparison {
    float brightness_match = 0;  ///< correlation of the brightness patterns
    float colour_match = 0;      ///< correlation of the colour patterns
    float brightness_gain = 0;   ///< the patch's contrast over the top's
    float colour_gain = 0;       ///< the patch's colourfulness over the top's
    /// The misfit's gradient for a shift across, a shift down, a turn and a growth. Samples that fit badly, such as a
    /// line passing behind the top, count for less.
    std::array<float, 4> gradient{};
};

Comparison compare(const Patch& features, const TopModel& top);

}  // namespace mirobridge::vision
