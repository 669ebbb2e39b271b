#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "vision/detect/top_matcher.hpp"

namespace mirobridge::vision {

inline constexpr std::size_t most_candidates = 128;

/// Names all robots at once. Of `candidates` it keeps the set that explains the picture best with no top used twice
/// and no two closer than `apart` metres. History breaks near ties. A place that two free tops fit equally well, with
/// no history to tell them apart, is left unnamed.
void keep_best_reading(std::vector<Candidate>& candidates, double apart);

}  // namespace mirobridge::vision
