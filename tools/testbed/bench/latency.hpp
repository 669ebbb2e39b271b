#pragma once

#include "core/statistics.hpp"
#include "core/time.hpp"

namespace mirobridge::bench {

struct Latency {
    Seconds median{};
    Seconds percentile_99{};
    Seconds worst{};
};

inline Latency latency_of(const std::vector<double>& seconds) {
    return {Seconds(median(seconds)), Seconds(quantile(seconds, 0.99)), Seconds(quantile(seconds, 1))};
}

}  // namespace mirobridge::bench
