#pragma once

#include <algorithm>
#include <vector>

#include "core/control/drive_model.hpp"

namespace mirobridge {

/// One robot's throttles over time, each from the moment at which it takes effect until the next. Before the first,
/// the wheels were stopped.
class ThrottleHistory {
public:
    struct Change {
        Seconds time{};
        Throttle throttle;
    };

    /// `time` is no earlier than any before it.
    void add(Seconds time, Throttle throttle);
    /// Drops what has no bearing on `time` or later.
    void forget_before(Seconds time);
    void clear() { changes_.clear(); }

    Throttle at(Seconds time) const;
    const std::vector<Change>& changes() const { return changes_; }

    /// Calls `step(throttle, duration)` for steps that cover the span, each short enough for a drive model.
    template <typename Step>
    void for_each_step(Seconds from, Seconds to, Step step) const {
        auto next = std::ranges::upper_bound(changes_, from, {}, &Change::time);
        while (from < to) {
            const Throttle throttle = next == changes_.begin() ? Throttle{} : std::prev(next)->throttle;
            const Seconds until = next == changes_.end() ? to : std::min(to, next->time);
            const int steps = static_cast<int>(std::ceil((until - from) / longest_drive_step));
            for (int i = 0; i < steps; ++i) step(throttle, (until - from) / steps);
            from = until;
            if (next != changes_.end()) ++next;
        }
    }

private:
    std::vector<Change> changes_;
};

/// Where a free robot gets to between two moments.
Motion driven(const DriveModel& model, Motion motion, const ThrottleHistory& throttles, Seconds from, Seconds to);

}  // namespace mirobridge
