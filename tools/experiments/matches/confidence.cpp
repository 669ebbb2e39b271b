#include "tools/experiments/matches/confidence.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <numeric>

namespace mirobridge::matches {

Estimate share_of(int successes, int trials) {
    constexpr double z = 1.959964;
    const double n = trials;
    const double share = successes / n;
    const double centre = (share + z * z / (2 * n)) / (1 + z * z / n);
    const double reach = z * std::sqrt(share * (1 - share) / n + z * z / (4 * n * n)) / (1 + z * z / n);
    return {share, std::max(0.0, centre - reach), std::min(1.0, centre + reach)};
}

Estimate mean_of(std::span<const double> samples) {
    const auto n = static_cast<double>(samples.size());
    const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / n;
    if (samples.size() < 2) return {mean, -HUGE_VAL, HUGE_VAL};
    double squares = 0;
    for (const double sample : samples) squares += (sample - mean) * (sample - mean);
    const double reach =
        boost::math::quantile(boost::math::students_t(n - 1), 0.975) * std::sqrt(squares / (n - 1) / n);
    return {mean, mean - reach, mean + reach};
}

}  // namespace mirobridge::matches
