#include "vision/detect/planes.hpp"

namespace mirobridge::vision {
namespace {

/// A bit for each sample, with a spare row above and below.
using Bits = std::array<std::uint16_t, look_side + 2>;

Bits grown(const Bits& bits) {
    Bits result{};
    for (std::size_t row = 1; row <= look_side; ++row) {
        result[row] = bits[row - 1] | bits[row + 1] | bits[row] | bits[row] << 1U | bits[row] >> 1U;
    }
    return result;
}

constexpr std::array<std::uint32_t, look_side> column_bits = [] {
    std::array<std::uint32_t, look_side> bits{};
    for (std::size_t column = 0; column < look_side; ++column) bits[column] = 1U << column;
    return bits;
}();

}  // namespace

Plane joined_to(const Plane& cover, std::size_t start) {
    Bits solid{};
    for (std::size_t row = 0; row < look_side; ++row) {
        const float* values = cover.data() + row * look_side;
        std::uint32_t bits = 0;
#pragma GCC unroll 1
        for (std::size_t column = 0; column < look_side; ++column) {
            bits |= column_bits[column] & (values[column] > 0.5F ? ~0U : 0U);
        }
        solid[row + 1] = bits;
    }
    Bits joined{};
    joined[start / look_side + 1] = column_bits[start % look_side];
    for (Bits before{}; joined != before;) {
        before = joined;
        joined = grown(joined);
        for (std::size_t row = 0; row < joined.size(); ++row) joined[row] &= solid[row];
    }
    joined = grown(joined);
    Plane result;
    for (std::size_t row = 0; row < look_side; ++row) {
        float* values = result.data() + row * look_side;
        const std::uint32_t bits = joined[row + 1];
#pragma GCC unroll 1
        for (std::size_t column = 0; column < look_side; ++column)
            values[column] = (bits & column_bits[column]) != 0 ? 1 : 0;
    }
    return result * cover;
}

float border_sum(const Plane& values) {
    const auto square = values.reshaped(Eigen::fix<look_side>, Eigen::fix<look_side>);
    return values.sum() - square.block<look_side - 2, look_side - 2>(1, 1).sum();
}

}  // namespace mirobridge::vision
