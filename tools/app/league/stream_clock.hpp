#pragma once

#include <algorithm>
#include <optional>

#include "core/time.hpp"

namespace mirobridge::league {

/// Times the frames of a stream by the sender's stamps, and by their arrival where the stamps are absent, stand still
/// or jump, as when the sender restarts. Its time only goes forward.
class StreamClock {
public:
    Seconds time_of(Seconds stamp, Seconds arrival) {
        constexpr Seconds shortest_step{0.002};
        constexpr Seconds longest_step{1};
        if (last_) {
            const Seconds step = stamp - last_->stamp;
            const bool believable = step > shortest_step && step < longest_step;
            time_ += believable ? step : std::max(arrival - last_->arrival, shortest_step);
        }
        last_ = {stamp, arrival};
        return time_;
    }

private:
    struct Frame {
        Seconds stamp;
        Seconds arrival;
    };

    std::optional<Frame> last_;
    Seconds time_{};
};

}  // namespace mirobridge::league
