#include "vision/detect/comparison.hpp"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vision/detect/comparison.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mirobridge::vision::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 8>;

HWY_INLINE float total(hn::Vec<Floats> lanes) {
    return hn::GetLane(hn::SumOfLanes(Floats{}, lanes));
}

struct Moments {
    float mean = 0;
    float variance = 0;
    float covariance = 0;  ///< with the top
};

Moments moments(const Samples& values, const Samples& top, const Samples& weights) {
    const Floats d;
    auto sum = hn::Zero(d);
    auto squares = hn::Zero(d);
    auto products = hn::Zero(d);
    for (std::size_t i = 0; i < look_area; i += hn::Lanes(d)) {
        const auto value = hn::Load(d, &values[i]);
        const auto weighted = hn::Mul(value, hn::Load(d, &weights[i]));
        sum = hn::Add(sum, weighted);
        squares = hn::MulAdd(weighted, value, squares);
        products = hn::MulAdd(weighted, hn::Load(d, &top[i]), products);
    }
    const float mean = total(sum);
    return {mean, std::max(total(squares) - mean * mean, 0.0F), total(products)};
}

std::array<float, 4> robust_gradient(const Patch& features, const TopModel& top, const std::array<float, 3>& mean,
                                     const std::array<float, 3>& gain) {
    const Floats d;
    const auto one = hn::Set(d, 1.0F);
    const auto outlier = hn::Set(d, 1.0F / (top.brightness_energy + top.colour_energy));
    auto across = hn::Zero(d);
    auto down = hn::Zero(d);
    auto turn = hn::Zero(d);
    auto growth = hn::Zero(d);
    auto trusted = hn::Zero(d);
    for (std::size_t i = 0; i < look_area; i += hn::Lanes(d)) {
        auto error = hn::Zero(d);
        auto pull_across = hn::Zero(d);
        auto pull_down = hn::Zero(d);
        for (std::size_t c = 0; c < 3; ++c) {
            const auto centred = hn::Sub(hn::Load(d, &features.channel[c][i]), hn::Set(d, mean[c]));
            const auto residual = hn::MulSub(centred, hn::Set(d, gain[c]), hn::Load(d, &top.centred.channel[c][i]));
            error = hn::MulAdd(residual, residual, error);
            pull_across = hn::MulAdd(residual, hn::Load(d, &top.slope_across.channel[c][i]), pull_across);
            pull_down = hn::MulAdd(residual, hn::Load(d, &top.slope_down.channel[c][i]), pull_down);
        }
        const auto trust = hn::Div(one, hn::MulAdd(error, outlier, one));
        pull_across = hn::Mul(pull_across, trust);
        pull_down = hn::Mul(pull_down, trust);
        const auto column = hn::Load(d, &sample_places.column[i]);
        const auto row = hn::Load(d, &sample_places.row[i]);
        across = hn::Add(across, pull_across);
        down = hn::Add(down, pull_down);
        turn = hn::Add(turn, hn::NegMulAdd(row, pull_across, hn::Mul(column, pull_down)));
        growth = hn::Add(growth, hn::MulAdd(row, pull_down, hn::Mul(column, pull_across)));
        trusted = hn::MulAdd(trust, hn::Load(d, &top.steepness[i]), trusted);
    }
    // Distrusted samples would also have left the Hessian, which is fixed; scaling up makes good for that.
    const float scale = 1 / std::max(total(trusted), 0.05F);
    return {total(across) * scale, total(down) * scale, total(turn) * scale, total(growth) * scale};
}

/// The largest squared difference in any one block. A correlation hardly notices one small patch of another colour.
struct WorstBlock {
    float brightness = 0;
    float colour = 0;
};

WorstBlock worst_block(const Patch& features, const TopModel& top, const std::array<float, 3>& mean,
                       const std::array<float, 3>& gain, const std::array<float, 3>& cast) {
    constexpr float counted_cast = 0.3F;
    constexpr float prior_weight = 0.02F;  // quietens blocks that are mostly edge or rim
    std::array<Blocks, 3> squares;
    for (std::size_t c = 0; c < 3; ++c) {
        const Blocks seen = block_sums(features.channel[c], top.weight);
        const float offset = counted_cast * cast[c] - mean[c] * gain[c];
        for (std::size_t i = 0; i < block_count; ++i) {
            const float weight = top.block_weight[i];
            const float difference =
                (seen[i] * gain[c] + offset * weight - top.block_sum[c][i]) / (weight + prior_weight);
            squares[c][i] = difference * difference;
        }
    }
    WorstBlock worst;
    for (std::size_t i = 0; i < block_count; ++i) {
        worst = {std::max(worst.brightness, squares[0][i]), std::max(worst.colour, squares[1][i] + squares[2][i])};
    }
    return worst;
}

float squared_excess(double value, double allowed) {
    return static_cast<float>(value > allowed ? (value - allowed) * (value - allowed) : 0);
}

Comparison compare_lanes(const Patch& features, const TopModel& top) {
    constexpr float least_energy = 1e-5F;
    const Moments brightness = moments(features.channel[0], top.centred.channel[0], top.weight);
    float colour_energy = least_energy;
    float colour_product = 0;
    std::array<float, 3> mean{brightness.mean};
    for (std::size_t c = 1; c < 3; ++c) {
        const Moments colour = moments(features.channel[c], top.centred.channel[c], top.weight);
        const float counted_mean = mean_colour_share * mean_colour_share * colour.mean;
        colour_energy += colour.variance + counted_mean * colour.mean;
        colour_product += colour.covariance + counted_mean * top.mean[c];
        mean[c] = colour.mean;
    }
    const float brightness_energy = brightness.variance + least_energy;

    const float undo_brightness = std::sqrt(top.brightness_energy / brightness_energy);
    const float undo_colour = std::sqrt(top.colour_energy / colour_energy);
    const std::array gain{undo_brightness, undo_colour, undo_colour};
    const float brightness_match = brightness.covariance * undo_brightness / top.brightness_energy;
    const float colour_match = colour_product * undo_colour / top.colour_energy;
    const std::array cast{0.0F, mean[1] * undo_colour - top.mean[1], mean[2] * undo_colour - top.mean[2]};
    const WorstBlock worst = worst_block(features, top, mean, gain, cast);

    // The weights are those that best told true fits from false ones, on real and on synthetic tops.
    const float blemish = 1.45F * worst.brightness / (top.brightness_energy + 8 * top.colour_energy) +
                          worst.colour * (0.2F + 0.1F / (top.colour_variance + 0.003F));
    const Tint tint = tint_of_shift(cast[1] / undo_colour, cast[2] / undo_colour);
    const float pattern = 0.85F * top.brightness_share * (1 - brightness_match) + 0.22F * (1 - colour_match) +
                          3 * squared_excess(1 - colour_match, 0.22);
    const float vividness = top.colour_energy / (top.colour_energy + 0.06F);
    // Glare and blur only ever lower contrast, and no light leaves a vivid top as pale as a line or turns it orange.
    const float light =
        0.125F * squared_excess(-std::log(undo_brightness), 0) +
        0.6F * vividness * squared_excess(std::log(undo_colour), 0.6) +
        0.28F * (cast[1] * cast[1] + cast[2] * cast[2]) +
        squared_excess(std::min(undo_colour, 1.0F) * std::sqrt(tint.red * tint.red + tint.blue * tint.blue), 0.35);
    return {blemish + pattern + light, blemish, tint, robust_gradient(features, top, mean, gain)};
}

}  // namespace mirobridge::vision::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mirobridge::vision {

HWY_EXPORT(compare_lanes);

Comparison compare(const Patch& features, const TopModel& top) {
    return HWY_DYNAMIC_DISPATCH(compare_lanes)(features, top);
}

}  // namespace mirobridge::vision
#endif
