#include "vision/detect/light.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace mirobridge::vision {
namespace {

constexpr float bins_a_unit = 48;  // of a logarithm

/// The logarithm of each grey level, in bins. The offset keeps the noise of dark samples from looking like colour.
const std::array<float, 256> log_of_level = [] {
    std::array<float, 256> table{};
    for (std::size_t level = 0; level < table.size(); ++level) {
        table[level] = bins_a_unit * std::log(static_cast<float>(level) + 4);
    }
    return table;
}();

float log_of(float level) {
    return log_of_level[static_cast<int>(std::min(level, 255.0F))];
}

/// The median; of two middle values, the part that both vouch for.
double agreed(std::span<Tint> casts, double Tint::*part) {
    std::ranges::sort(casts, {}, part);
    return std::clamp(0.0, casts[(casts.size() - 1) / 2].*part, casts[casts.size() / 2].*part);
}

}  // namespace

ColourMatrix plain_colours(bool full_range) {
    const float y = full_range ? 1 : 255.0F / 219;
    const float c = full_range ? 1 : 255.0F / 224;
    ColourMatrix matrix{{{{y, 0, 1.402F * c}, {y, -0.344136F * c, -0.714136F * c}, {y, 1.772F * c, 0}}}};
    for (auto& row : matrix.rows) row[3] = -(full_range ? 0 : 16 * y) - 128 * (row[1] + row[2]);
    return matrix;
}

Light::Light(Tint taught) : taught_(taught) {
    see_field(taught);
}

void Light::see_field(Tint field) {
    const auto cast = [](double now, double taught) {
        // Only a little of the taught tint is put down to the light, since the floor may be coloured.
        return std::clamp(now - taught, -1.0, 1.0) + std::clamp(taught, -0.15, 0.15);
    };
    by_field_ = {cast(field.red, taught_.red), cast(field.blue, taught_.blue)};
    if (!follows_tops_) cast_ = by_field_;
    keep_near_field();
}

bool Light::see_tops(std::span<Tint> casts) {
    const double far_off = 0.1;
    constexpr double drift_rate = 0.1;  // of the error, each frame
    const bool was_following = std::exchange(follows_tops_, casts.size() >= 2);
    if (!follows_tops_) return false;
    const Tint error{agreed(casts, &Tint::red), agreed(casts, &Tint::blue)};
    const Tint before = cast_;
    const double rate = !was_following || std::hypot(error.red, error.blue) > far_off ? 1 : drift_rate;
    cast_ = {cast_.red + rate * error.red, cast_.blue + rate * error.blue};
    keep_near_field();
    return std::hypot(cast_.red - before.red, cast_.blue - before.blue) > far_off;
}

void Light::keep_near_field() {
    const double most = 0.35;
    cast_ = {std::clamp(cast_.red, by_field_.red - most, by_field_.red + most),
             std::clamp(cast_.blue, by_field_.blue - most, by_field_.blue + most)};
}

ColourMatrix Light::colours(bool full_range) const {
    const std::array casts{cast_.red, 0.0, cast_.blue};
    ColourMatrix matrix = plain_colours(full_range);
    for (std::size_t c = 0; c < 3; ++c) {
        const auto gain = static_cast<float>(std::exp((cast_.red + cast_.blue) / 3 - casts[c]));
        for (float& weight : matrix.rows[c]) weight *= gain;
        matrix.ceiling[c] *= gain;
    }
    return matrix;
}

void TintMeter::add(Rgb colour) {
    // A clipped sample has lost its tint.
    const bool clipped = brightest(colour) > 250;
    const float grey = std::min({colour.red, colour.green, colour.blue}) + 1;
    const float weight = grey * grey * (clipped ? 0.001F : 1);
    const float green = log_of(colour.green);
    const auto bin = [green](float level) {
        return static_cast<int>(std::clamp(log_of(level) - green + bins / 2.0F, 0.0F, bins - 1.0F));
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
