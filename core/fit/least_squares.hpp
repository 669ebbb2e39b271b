#pragma once

#include <functional>
#include <span>
#include <vector>

namespace mirobridge {

struct Unknown {
    double value = 0;
    double least = -1e9;
    double most = 1e9;
    double nudge = 1e-4;  ///< the step by which its effect is measured
    bool jumps = false;   ///< some residuals are not continuous in it
};

/// Appends the residuals for these values, as many each time, each divided by the error that is to be expected of it.
using Residuals = std::function<void(std::span<const double> values, std::vector<double>& residuals)>;

/// Levenberg-Marquardt within bounds. A residual beyond about 1 counts for less and less, so outliers do no harm.
/// Returns the cost that is left.
double fit_least_squares(std::span<Unknown> unknowns, const Residuals& residuals, int most_iterations);

/// The cost that `fit_least_squares` lowers.
double robust_cost(std::span<const double> residuals);

}  // namespace mirobridge
