#include "vision/detect/light.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace mirobridge::vision {
namespace {

constexpr float bins_a_unit = 64;  // of a logarithm

/// The logarithm of each grey level, in bins. The offset keeps the noise of dark samples from looking like colour.
const std::array<float, 256> log_of_level = [] {
    std::array<float, 256> table{};
    for (std::size_t level = 0; level < table.size(); ++level) {
        table[level] = bins_a_unit * std::log(static_cast<float>(level) + 4);
    }
    return table;
}();

float log_of(float level) {
    return log_of_level[static_cast<std::size_t>(std::min(level, 255.0F))];
}

}  // namespace

ColourMatrix plain_colours(bool full_range) {
    const float y = full_range ? 1 : 255.0F / 219;
    const float c = full_range ? 1 : 255.0F / 224;
    ColourMatrix matrix{{{{y, 0, 1.402F * c}, {y, -0.344136F * c, -0.714136F * c}, {y, 1.772F * c, 0}}}};
    for (auto& row : matrix.rows) row[3] = -(full_range ? 0 : 16 * y) - 128 * (row[1] + row[2]);
    return matrix;
}

ColourMatrix balanced_colours(bool full_range, Tint now, Tint taught) {
    constexpr double most_taught_cast = 0.2;
    constexpr double most_change = 0.8;
    const auto cast = [&](double tint, double taught_tint) {
        return std::clamp(tint - taught_tint, -most_change, most_change) +
               std::clamp(taught_tint, -most_taught_cast, most_taught_cast);
    };
    const std::array casts{cast(now.red, taught.red), 0.0, cast(now.blue, taught.blue)};
    ColourMatrix matrix = plain_colours(full_range);
    for (std::size_t c = 0; c < 3; ++c) {
        const auto gain = static_cast<float>(std::exp((casts[0] + casts[2]) / 3 - casts[c]));
        for (float& weight : matrix.rows[c]) weight *= gain;
    }
    return matrix;
}

void TintMeter::add(Rgb colour) {
    // A clipped sample has lost its tint.
    const bool clipped = std::max({colour.red, colour.green, colour.blue}) > 250;
    const float weight = (colour.red + colour.green + colour.blue) * (clipped ? 0.01F : 1);
    const float green = log_of(colour.green);
    const auto bin = [green](float level) {
        return static_cast<std::size_t>(std::clamp(log_of(level) - green + bins / 2.0F, 0.0F, bins - 1.0F));
    };
    red_[bin(colour.red)] += weight;
    blue_[bin(colour.blue)] += weight;
}

Tint TintMeter::tint() const {
    return {middle_mean(red_), middle_mean(blue_)};
}

double TintMeter::middle_mean(const Histogram& histogram) {
    const float total = std::accumulate(histogram.begin(), histogram.end(), 0.0F);
    if (total <= 0) return 0;
    float below = 0;
    float sum = 0;
    for (std::size_t bin = 0; bin < bins; ++bin) {
        const float above = below + histogram[bin];
        const float counted = std::min(above, 0.75F * total) - std::max(below, 0.25F * total);
        sum += std::max(counted, 0.0F) * (static_cast<float>(bin) + 0.5F);
        below = above;
    }
    return (sum / (total / 2) - bins / 2.0F) / bins_a_unit;
}

}  // namespace mirobridge::vision
