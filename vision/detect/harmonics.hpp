#pragma once

#include <array>

#include "vision/detect/patch.hpp"
#include "vision/detect/top_model.hpp"

// The coarse search. A disc the size of a top is summed up by its first few circular harmonics. Turning the disc only
// shifts their phases, so one set of filter responses answers for every top at every angle.

namespace mirobridge::vision {

/// A search patch has this many samples across one top, so it spans two.
inline constexpr double search_samples_a_top = 8;
/// The disc is tried at this many places a row, one sample apart.
inline constexpr std::size_t search_side = 8;
inline constexpr std::size_t search_places = search_side * search_side;

/// Two filters of order 0, then cosine and sine pairs of orders 1, 1, 2 and 3.
inline constexpr std::size_t harmonic_count = 10;

/// One disc's harmonics in each feature, scaled to unit length.
using Signature = std::array<std::array<float, harmonic_count>, 3>;

/// The signatures of the discs at every place of a search patch.
struct alignas(32) SignatureField {
    std::array<std::array<std::array<float, search_places>, harmonic_count>, 3> values{};
};

/// Where and how a top fits a search patch best.
struct RoughMatch {
    float score = -1;  ///< a correlation
    float column = 0;  ///< samples from the patch's centre
    float row = 0;
    float turn = 0;           ///< radians from the grid's `across` toward its `down`
    float second_score = -1;  ///< of the best other angle at that place, which matters for nearly symmetric tops
    float second_turn = 0;
};

/// Overwrites `rgb` with its features.
void measure_signatures(Patch& rgb, SignatureField& field);

/// The signature of `look`, for search patches whose samples are `spacing` metres apart.
Signature signature_of(const TopLook& look, double spacing);

/// A match that would score no more than `least` is not worked out.
RoughMatch best_match(const SignatureField& field, const Signature& top, float least);

}  // namespace mirobridge::vision
