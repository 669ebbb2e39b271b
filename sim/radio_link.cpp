#include "sim/radio_link.hpp"

#include <algorithm>
#include <utility>

namespace mirobridge::sim {

std::optional<Seconds> RadioLink::arrival(Seconds now, Seconds delay, const Sensing& sensing, Random& random) {
    const Seconds period = now - std::exchange(last_sent_, now);
    if (sensing.jitter > Seconds(0)) {
        // A frame that would overtake the last is as late as that one. So is one as far the other way, to keep the
        // mean.
        const Seconds lateness = std::min(sensing.jitter / 2, delay) * random.within(1);
        if (std::chrono::abs(lateness - lateness_) < period) lateness_ = lateness;
    }
    // Gilbert's model, with two states.
    double chance = sensing.loss;
    if (sensing.burst * (1 - sensing.loss) > period) {
        const double recovery = period / sensing.burst;
        chance = lost_ ? 1 - recovery : recovery * sensing.loss / (1 - sensing.loss);
    }
    lost_ = random.chance(chance);
    return lost_ ? std::nullopt : std::optional(now + delay + lateness_);
}

}  // namespace mirobridge::sim
