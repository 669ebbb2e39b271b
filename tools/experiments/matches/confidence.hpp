#pragma once

#include <span>

namespace mirobridge::matches {

/// An estimate, and its 95 % confidence interval.
struct Estimate {
    double value = 0;
    double least = 0;
    double most = 0;
};

/// By Wilson's score interval, which holds near 0 and 1 too. There has to be at least one trial.
Estimate share_of(int successes, int trials);

/// By Student's t. One sample leaves the interval infinite.
Estimate mean_of(std::span<const double> samples);

}  // namespace mirobridge::matches
