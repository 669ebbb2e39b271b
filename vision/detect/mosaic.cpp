#include "vision/detect/mosaic.hpp"

#include <cmath>
#include <numeric>

#include "vision/detect/top_model.hpp"

namespace mirobridge::vision {
namespace {

/// The outermost samples show the floor, and are left out.
constexpr Samples block_weights = [] {
    constexpr auto along = [](std::size_t i) {
        if (i == 0 || i == look_side - 1) return 0.0F;
        return i < block_side || i >= look_side - block_side ? 1.0F / (block_side - 1) : 1.0F / block_side;
    };
    Samples weights{};
    for (std::size_t i = 0; i < look_area; ++i) weights[i] = along(i % look_side) * along(i / look_side);
    return weights;
}();

float dot(const Mosaic& a, const Mosaic& b) {
    Blocks products{};
    for (std::size_t c = 0; c < 3; ++c) {
        for (std::size_t i = 0; i < block_count; ++i) products[i] += a.channel[c][i] * b.channel[c][i];
    }
    return std::reduce(products.begin(), products.end());
}

}  // namespace

Mosaic mosaic_of(const Patch& features) {
    Mosaic mosaic;
    for (std::size_t c = 0; c < 3; ++c) {
        Blocks& blocks = mosaic.channel[c] = block_sums(features.channel[c], block_weights);
        const float dropped =
            (c == 0 ? 1 : 1 - mean_colour_share) * std::reduce(blocks.begin(), blocks.end()) / block_count;
        for (float& block : blocks) block = (block - dropped) * (c == 0 ? 1 : colour_emphasis);
    }
    const float scale = 1 / std::sqrt(dot(mosaic, mosaic) + 1e-6F);
    for (Blocks& blocks : mosaic.channel) {
        for (float& block : blocks) block *= scale;
    }
    return mosaic;
}

Mosaic mosaic_of(const TopLook& look, const Samples& weights) {
    Patch patch = to_patch(look);
    to_features(patch, weights);
    return mosaic_of(patch);
}

Mosaic quarter_turned(const Mosaic& mosaic) {
    constexpr std::size_t side = look_side / block_side;
    Mosaic turned;
    for (std::size_t c = 0; c < 3; ++c) {
        for (std::size_t i = 0; i < block_count; ++i) {
            turned.channel[c][(side - 1 - i % side) * side + i / side] = mosaic.channel[c][i];
        }
    }
    return turned;
}

float difference(const Mosaic& a, const Mosaic& b) {
    return 1 - dot(a, b);
}

}  // namespace mirobridge::vision
