#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "vision/geometry/pixel.hpp"
#include "vision/tops/look.hpp"

namespace mirobridge::vision {

/// One value for each sample of a square grid, row by row.
using Samples = std::array<float, look_area>;

/// A small square of the picture: red, green and blue, or the three features made from them.
struct alignas(32) Patch {
    std::array<Samples, 3> channel{};
};

/// A patch is also seen as 4 x 4 blocks of samples.
inline constexpr std::size_t block_side = 4;
inline constexpr std::size_t block_count = look_area / (block_side * block_side);
using Blocks = std::array<float, block_count>;

/// Where a patch's samples lie in the frame.
struct Grid {
    Pixel centre;
    Pixel across;  ///< from one column to the next
    Pixel down;    ///< from one row to the next

    /// The place `column` and `row` samples from the centre.
    Pixel at(double column, double row) const { return centre + across * column + down * row; }
    /// A step in the picture, as columns and rows.
    std::array<float, 2> steps(Pixel step) const {
        const double scale = 1 / (across.x * down.y - across.y * down.x);
        return {static_cast<float>((step.x * down.y - step.y * down.x) * scale),
                static_cast<float>((step.y * across.x - step.x * across.y) * scale)};
    }
};

/// How far column or row `index` lies from the centre of its grid, in samples.
constexpr float from_centre(std::size_t index) {
    return static_cast<float>(index) - (look_side - 1) / 2.0F;
}

/// For each sample, how far right of and below the centre it lies.
struct alignas(32) SamplePlaces {
    Samples column{};
    Samples row{};
};

inline constexpr SamplePlaces sample_places = [] {
    SamplePlaces places;
    for (std::size_t i = 0; i < look_area; ++i) {
        places.column[i] = from_centre(i % look_side);
        places.row[i] = from_centre(i / look_side);
    }
    return places;
}();

/// Turns a frame's Y, U and V into red, green and blue with the light's colour taken out.
struct ColourMatrix {
    std::array<std::array<float, 4>, 3> rows{};   ///< weights of Y, U, V and 1
    std::array<float, 3> ceiling{255, 255, 255};  ///< what a clipped red, green and blue turn into

    Rgb operator()(float y, float u, float v) const {
        const auto row = [&](std::size_t c) {
            const float value = rows[c][0] * y + rows[c][1] * u + rows[c][2] * v + rows[c][3];
            return value > 0 ? value : 0;
        };
        return {row(0), row(1), row(2)};
    }
};

/// Pixels packed as Y | U << 16 | V << 24, each the mean of `reduction` x `reduction` of the frame's.
struct PackedPixels {
    const std::uint32_t* data = nullptr;
    int width = 0;
    int height = 0;
    int stride = 0;
    int reduction = 1;
};

/// Reads red, green and blue at each place of `grid`, bilinearly. The picture's edge is repeated beyond it.
void sample(const PackedPixels& pixels, const ColourMatrix& colours, const Grid& grid, Patch& rgb);

/// Turns red, green and blue into what tops are compared by: the logarithms of brightness, of red against green, and
/// of blue against both. They are taken relative to the patch's mean under `weights`, so exposure drops out.
/// Returns that mean.
float to_features(Patch& patch, const Samples& weights);

/// The tint that shifts the two colour features by this much, to first order.
constexpr Tint tint_of_shift(float red_green, float blue_yellow) {
    return {1.77 * red_green, 1.53 * blue_yellow + 0.88 * red_green};
}

/// The share of a patch's mean colour that counts in a match. All of it would make a match hang on the light's colour;
/// none would let navy beside green pass for green beside lime.
inline constexpr float mean_colour_share = 0.6F;
/// Colour counts for this much more than brightness, which glare, lines and shadows disturb.
inline constexpr float colour_emphasis = 2.8F;

/// The weighted sum of each block.
Blocks block_sums(const Samples& values, const Samples& weights);

}  // namespace mirobridge::vision
