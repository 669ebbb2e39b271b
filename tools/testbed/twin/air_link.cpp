#include "tools/testbed/twin/air_link.hpp"

#include <algorithm>
#include <utility>

namespace mirobridge::twin {

void AirLink::send(Throttle command, Seconds time) {
    // A Gilbert model in continuous time, so that an outage lasts as long at any frame rate.
    const Seconds since = std::max(Seconds(0), time - std::exchange(sent_at_, time));
    const double memory = secrets_.burst > Seconds(0) ? std::exp(-since / (secrets_.burst * (1 - secrets_.loss))) : 0;
    const bool lost = random_.chance(secrets_.loss + ((lost_last_ ? 1 : 0) - secrets_.loss) * memory);
    ++counts_.sent;
    counts_.lost += lost ? 1 : 0;
    counts_.bursts += lost && !lost_last_ ? 1 : 0;
    lost_last_ = lost;
    if (lost) return;

    Seconds arrival = time + secrets_.delay + secrets_.jitter * random_.uniform();
    if (!on_the_way_.empty()) arrival = std::max(arrival, on_the_way_.back().arrival);
    counts_.total_delay += arrival - time;
    on_the_way_.push_back({arrival, command});
}

std::optional<Throttle> AirLink::receive(Seconds time) {
    std::optional<Throttle> newest;
    for (; !on_the_way_.empty() && on_the_way_.front().arrival <= time; on_the_way_.pop_front())
        newest = on_the_way_.front().command;
    return newest;
}

}  // namespace mirobridge::twin
