#pragma once

#include <array>

#include "vision/detect/patch.hpp"

namespace mirobridge::vision {

/// A top boiled down to 4 x 4 blocks of each feature, scaled to unit length. Once any top has been fitted to a robot,
/// comparing mosaics shows at almost no cost which others deserve a fit there.
struct Mosaic {
    std::array<Blocks, 3> channel{};
};

Mosaic mosaic_of(const Patch& features);
Mosaic mosaic_of(const TopLook& look, const Samples& weights);

/// The mosaic of the same top after a quarter turn to its left.
Mosaic quarter_turned(const Mosaic& mosaic);

/// From 0 for equal mosaics to 2 for opposite ones.
float difference(const Mosaic& a, const Mosaic& b);

}  // namespace mirobridge::vision
