#include "vision/detect/patch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vision/detect/patch.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mirobridge::vision::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 8>;
using Ints = hn::RebindToSigned<Floats>;
using FloatVec = hn::Vec<Floats>;
using IntVec = hn::Vec<Ints>;

template <int Shift>
HWY_INLINE FloatVec byte_of(IntVec packed) {
    return hn::ConvertTo(Floats{}, hn::And(hn::ShiftRight<Shift>(packed), hn::Set(Ints{}, 0xFF)));
}

HWY_INLINE FloatVec blend(FloatVec from, FloatVec to, FloatVec share) {
    return hn::MulAdd(hn::Sub(to, from), share, from);
}

template <int Shift>
HWY_INLINE FloatVec bilinear(IntVec top_left, IntVec top_right, IntVec bottom_left, IntVec bottom_right, FloatVec right,
                             FloatVec below) {
    return blend(blend(byte_of<Shift>(top_left), byte_of<Shift>(top_right), right),
                 blend(byte_of<Shift>(bottom_left), byte_of<Shift>(bottom_right), right), below);
}

/// The pixel at each index, and the one to its right.
HWY_INLINE void gather_pairs(const std::int32_t* pixels, IntVec index, IntVec& left, IntVec& right) {
    const Ints d;
#if HWY_TARGET == HWY_SCALAR
    left = hn::GatherIndex(d, pixels, index);
    right = hn::GatherIndex(d, pixels + 1, index);
#else
    // A gather costs by the element, so both pixels come as one.
    const hn::Repartition<std::int64_t, Ints> wide;
    const auto swapped = [d](IntVec lanes) HWY_ATTR { return hn::Reverse2(d, lanes); };
    const auto at_even_lanes = [&](IntVec bytes) HWY_ATTR {
        const auto offsets = hn::BitCast(wide, hn::OddEven(hn::Zero(d), bytes));
        return hn::BitCast(d, hn::GatherOffset(wide, reinterpret_cast<const std::int64_t*>(pixels), offsets));
    };
    const IntVec bytes = hn::ShiftLeft<2>(index);
    const IntVec even = at_even_lanes(bytes);
    const IntVec odd = at_even_lanes(swapped(bytes));
    left = hn::OddEven(swapped(odd), even);
    right = hn::OddEven(odd, swapped(even));
#endif
}

void sample_lanes(const PackedPixels& pixels, const ColourMatrix& colours, const Grid& grid, Patch& rgb) {
    const Floats d;
    const Ints di;
    const double shrink = 1.0 / pixels.reduction;
    const auto constant = [d](double value) HWY_ATTR { return hn::Set(d, static_cast<float>(value)); };
    const auto centre_x = constant((grid.centre.x + 0.5) * shrink - 0.5);
    const auto centre_y = constant((grid.centre.y + 0.5) * shrink - 0.5);
    const auto across_x = constant(grid.across.x * shrink);
    const auto across_y = constant(grid.across.y * shrink);
    const auto down_x = constant(grid.down.x * shrink);
    const auto down_y = constant(grid.down.y * shrink);
    const auto last_x = constant(pixels.width - 1.001);
    const auto last_y = constant(pixels.height - 1.001);
    const auto stride = hn::Set(di, pixels.stride);
    const auto* upper = reinterpret_cast<const std::int32_t*>(pixels.data);
    const auto* lower = upper + pixels.stride;

    for (std::size_t i = 0; i < look_area; i += hn::Lanes(d)) {
        const auto column = hn::Load(d, &sample_places.column[i]);
        const auto row = hn::Load(d, &sample_places.row[i]);
        const auto x = hn::Clamp(hn::MulAdd(column, across_x, hn::MulAdd(row, down_x, centre_x)), hn::Zero(d), last_x);
        const auto y = hn::Clamp(hn::MulAdd(column, across_y, hn::MulAdd(row, down_y, centre_y)), hn::Zero(d), last_y);
        const auto whole_x = hn::ConvertTo(di, x);
        const auto whole_y = hn::ConvertTo(di, y);
        const auto right = hn::Sub(x, hn::ConvertTo(d, whole_x));
        const auto below = hn::Sub(y, hn::ConvertTo(d, whole_y));
        const auto index = hn::Add(hn::Mul(whole_y, stride), whole_x);
        IntVec top_left, top_right, bottom_left, bottom_right;
        gather_pairs(upper, index, top_left, top_right);
        gather_pairs(lower, index, bottom_left, bottom_right);
        hn::Store(bilinear<0>(top_left, top_right, bottom_left, bottom_right, right, below), d, &rgb.channel[0][i]);
        hn::Store(bilinear<16>(top_left, top_right, bottom_left, bottom_right, right, below), d, &rgb.channel[1][i]);
        hn::Store(bilinear<24>(top_left, top_right, bottom_left, bottom_right, right, below), d, &rgb.channel[2][i]);
    }
    const ColourMatrix matrix = colours;  // a copy cannot alias the stores, so it stays in registers
    for (std::size_t i = 0; i < look_area; i += hn::Lanes(d)) {
        const auto y = hn::Load(d, &rgb.channel[0][i]);
        const auto u = hn::Load(d, &rgb.channel[1][i]);
        const auto v = hn::Load(d, &rgb.channel[2][i]);
        const auto convert = [&](const std::array<float, 4>& row) HWY_ATTR {
            const auto value = hn::MulAdd(y, hn::Set(d, row[0]), hn::Set(d, row[3]));
            return hn::MulAdd(u, hn::Set(d, row[1]), hn::MulAdd(v, hn::Set(d, row[2]), value));
        };
        const FloatVec values[]{convert(matrix.rows[0]), convert(matrix.rows[1]), convert(matrix.rows[2])};
        const auto most = hn::Min(hn::Max(hn::Max(values[0], values[1]), values[2]), hn::Set(d, 255.0F));
        for (std::size_t c = 0; c < 3; ++c) {
            // A clipped channel was at least as bright as the others. Dimming it would turn white into a colour.
            const auto unclipped = hn::MulAdd(values[c], hn::Set(d, 6.0F), hn::Set(d, -4.7F * matrix.ceiling[c]));
            hn::Store(hn::Max(hn::Max(values[c], hn::Min(unclipped, most)), hn::Zero(d)), d, &rgb.channel[c][i]);
        }
    }
}

/// Within 0.008 of log2(x): the float's own bits, plus a parabola over the mantissa.
HWY_INLINE FloatVec rough_log2(FloatVec x) {
    const Floats d;
    const Ints di;
    const auto unit = hn::Set(d, 1.0F / (1 << 23));
    const auto bits = hn::Sub(hn::BitCast(di, x), hn::Set(di, 127 << 23));
    const auto fraction = hn::Mul(hn::ConvertTo(d, hn::And(bits, hn::Set(di, (1 << 23) - 1))), unit);
    const auto bow = hn::NegMulAdd(fraction, fraction, fraction);
    return hn::MulAdd(bow, hn::Set(d, 0.3466F), hn::Mul(hn::ConvertTo(d, bits), unit));
}

float to_features_lanes(Patch& patch, const Samples& weights) {
    constexpr float noise_floor = 3;  // grey levels; keeps black from being stretched into a pattern
    constexpr float knee = 0.6F;  // below this share of the mean the logarithm flattens, since dark samples are noisy
    const Floats d;
    auto& [first, second, third] = patch.channel;

    auto sum = hn::Zero(d);
    for (std::size_t i = 0; i < look_area; i += hn::Lanes(d)) {
        const auto all = hn::Add(hn::Add(hn::Load(d, &first[i]), hn::Load(d, &second[i])), hn::Load(d, &third[i]));
        sum = hn::MulAdd(all, hn::LoadU(d, &weights[i]), sum);
    }
    const float mean = hn::GetLane(hn::SumOfLanes(d, sum)) / 3;
    const auto gain = hn::Set(d, 1 / (mean + noise_floor));
    const auto lift = hn::Set(d, knee);

    for (std::size_t i = 0; i < look_area; i += hn::Lanes(d)) {
        const auto red = rough_log2(hn::MulAdd(hn::Load(d, &first[i]), gain, lift));
        const auto green = rough_log2(hn::MulAdd(hn::Load(d, &second[i]), gain, lift));
        const auto blue = rough_log2(hn::MulAdd(hn::Load(d, &third[i]), gain, lift));
        const auto yellow = hn::Add(red, green);
        // An orthonormal basis, so a distance means the same in every direction of colour.
        hn::Store(hn::Mul(hn::Add(yellow, blue), hn::Set(d, 0.5774F)), d, &first[i]);
        hn::Store(hn::Mul(hn::Sub(red, green), hn::Set(d, 0.7071F)), d, &second[i]);
        hn::Store(hn::Mul(hn::Sub(hn::Add(blue, blue), yellow), hn::Set(d, 0.4082F)), d, &third[i]);
    }
    return mean;
}

Blocks block_sums_lanes(const Samples& values, const Samples& weights) {
    const Floats d;
    alignas(32) std::array<float, block_count * block_side> columns;
    for (std::size_t column = 0; column < columns.size(); column += hn::Lanes(d)) {
        const std::size_t start = column / look_side * block_side * look_side + column % look_side;
        auto sum = hn::Zero(d);
        for (std::size_t i = start; i < start + block_side * look_side; i += look_side) {
            sum = hn::MulAdd(hn::LoadU(d, &values[i]), hn::LoadU(d, &weights[i]), sum);
        }
        hn::Store(sum, d, &columns[column]);
    }
    Blocks sums;
    for (std::size_t i = 0; i < block_count; ++i) {
        sums[i] = (columns[4 * i] + columns[4 * i + 1]) + (columns[4 * i + 2] + columns[4 * i + 3]);
    }
    return sums;
}

}  // namespace mirobridge::vision::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mirobridge::vision {

HWY_EXPORT(sample_lanes);
HWY_EXPORT(to_features_lanes);
HWY_EXPORT(block_sums_lanes);

void sample(const PackedPixels& pixels, const ColourMatrix& colours, const Grid& grid, Patch& rgb) {
    HWY_DYNAMIC_DISPATCH(sample_lanes)(pixels, colours, grid, rgb);
}

float to_features(Patch& patch, const Samples& weights) {
    return HWY_DYNAMIC_DISPATCH(to_features_lanes)(patch, weights);
}

Blocks block_sums(const Samples& values, const Samples& weights) {
    return HWY_DYNAMIC_DISPATCH(block_sums_lanes)(values, weights);
}

}  // namespace mirobridge::vision
#endif
