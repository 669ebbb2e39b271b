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

    /// Calls `visit(throttle, duration)` for each throttle between two moments.
    template <typename Visit>
    void for_each_span(Seconds from, Seconds to, Visit visit) const {
        auto next = std::ranges::upper_bound(changes_, from, {}, &Change::time);
        while (from < to) {
            const Seconds until = next == changes_.end() ? to : std::min(to, next->time);
            if (until > from) visit(next == changes_.begin() ? Throttle{} : std::prev(next)->throttle, until - from);
            from = until;
            if (next != changes_.end()) ++next;
        }
    }

    /// The same in steps that are short enough for a drive model.
    template <typename Step>
    void for_each_step(Seconds from, Seconds to, Step step, Seconds longest = longest_drive_step) const {
        for_each_span(from, to, [&](Throttle throttle, Seconds span) {
            const int steps = static_cast<int>(std::ceil(span / longest));
            for (int i = 0; i < steps; ++i) step(throttle, span / steps);
        });
    }

private:
    std::vector<Change> changes_;
};

/// Where a free robot gets to between two moments. `loop` is carried along with it.
Motion driven(const DriveModel& model, Motion motion, SpeedLoopState& loop, const ThrottleHistory& throttles,
              Seconds from, Seconds to);

/// The wheels of a model that only its throttles move. A wheel soon forgets its past, so this stays near the truth.
struct FreeWheels {
    WheelSpeeds speeds;
    SpeedLoopState loop;

    /// Returns the metres that each wheel has rolled.
    WheelSpeeds advance(const DriveModel& model, const ThrottleHistory& throttles, Seconds from, Seconds to);
};

/// How long a speed loop with a slow ramp remembers a throttle.
inline constexpr Seconds speed_loop_memory{1.5};

/// The state of a robot's speed loop at `time`, from the throttles before it. With none, it has held its `motion`.
SpeedLoopState recovered_loop(const DriveModel& model, const Motion& motion, const ThrottleHistory& throttles,
                              Seconds time);

}  // namespace mirobridge
