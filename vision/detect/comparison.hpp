#pragma once

#include "vision/detect/patch.hpp"
#include "vision/detect/top_model.hpp"

namespace mirobridge::vision {

/// How a patch of the picture relates to a top.
struct Comparison {
    /// 0 for the taught look itself, and about 0.03 for the same top elsewhere. Contrast and exposure are taken out,
    /// so the same figure means the same in any lab.
    float residual = 0;
    float blemish = 0;  ///< the part of `residual` that comes from the worst block
    Tint cast;          ///< the colour of light that would turn the taught look into this patch
    /// The gradient of the squared difference for a shift across, a shift down, a turn and a growth. Samples that fit
    /// badly, such as a line passing behind the top, count for less.
    std::array<float, 4> gradient{};
};

Comparison compare(const Patch& features, const TopModel& top);

}  // namespace mirobridge::vision
