#pragma once

#include "tools/experiments/flocks/report.hpp"

namespace mirobridge::flocks {

/// The floor and the paths of the first trial, beside the mean curve of each list of trials that differ only in seed.
std::string to_svg(const std::vector<std::vector<Trial>>& variants);

}  // namespace mirobridge::flocks
