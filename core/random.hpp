#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

namespace mirobridge {

/// SplitMix64. The standard library's distributions differ between implementations; these give one result for a seed.
class Random {
public:
    /// Streams of one seed are independent, so drawing more from one leaves the others as they were.
    explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(seed) {
        state_ = bits() + stream;
        state_ = bits();
    }

    std::uint64_t bits() {
        std::uint64_t z = state_ += 0x9E3779B97F4A7C15U;
        z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9U;
        z = (z ^ (z >> 27U)) * 0x94D049BB133111EBU;
        return z ^ (z >> 31U);
    }

    double uniform(double least = 0, double most = 1) {
        return least + (most - least) * static_cast<double>(bits() >> 11U) * 0x1p-53;
    }

    /// Uniform between `-size` and `size`.
    double within(double size) { return uniform(-size, size); }

    bool chance(double probability) { return uniform() < probability; }

    double normal(double deviation) {
        const double radius = std::sqrt(-2 * std::log(1 - uniform()));
        return deviation * radius * std::cos(2 * std::numbers::pi * uniform());
    }

private:
    std::uint64_t state_;
};

}  // namespace mirobridge
