#include "core/control/throttle_history.hpp"

#include <utility>

#include "core/control/drive_stepper.hpp"

namespace mirobridge {
namespace {

/// With no contacts to resolve, slow wheels can be followed in longer steps.
Seconds longest_free_step(const DriveModel& model) {
    const Seconds quickest = std::min(model.left.lag, model.right.lag) / std::max(1.0, model.agility);
    return !model.speed_loop && quickest > 6 * longest_drive_step ? 2 * longest_drive_step : longest_drive_step;
}

}  // namespace

void ThrottleHistory::add(Seconds time, Throttle throttle) {
    if (throttle != (changes_.empty() ? Throttle{} : changes_.back().throttle)) changes_.push_back({time, throttle});
}

void ThrottleHistory::forget_before(Seconds time) {
    const auto later = std::ranges::upper_bound(changes_, time, {}, &Change::time);
    if (later != changes_.begin()) changes_.erase(changes_.begin(), std::prev(later));
}

Throttle ThrottleHistory::at(Seconds time) const {
    const auto later = std::ranges::upper_bound(changes_, time, {}, &Change::time);
    return later == changes_.begin() ? Throttle{} : std::prev(later)->throttle;
}

Motion driven(const DriveModel& model, Motion motion, SpeedLoopState& loop, const ThrottleHistory& throttles,
              Seconds from, Seconds to) {
    DriveStepper stepper(model, loop);
    throttles.for_each_step(
        from, to, [&](Throttle throttle, Seconds step) { stepper.drive(motion, throttle, step); },
        longest_free_step(model));
    loop = stepper.loop();
    return motion;
}

WheelSpeeds FreeWheels::advance(const DriveModel& model, const ThrottleHistory& throttles, Seconds from, Seconds to) {
    DriveStepper stepper(model, loop);
    WheelSpeeds rolled;
    throttles.for_each_step(
        from, to,
        [&](Throttle throttle, Seconds step) {
            const WheelSpeeds before = std::exchange(speeds, stepper.accelerated(speeds, throttle, step));
            rolled.left += (before.left + speeds.left) / 2 * step.count();
            rolled.right += (before.right + speeds.right) / 2 * step.count();
        },
        longest_free_step(model));
    loop = stepper.loop();
    return rolled;
}

SpeedLoopState recovered_loop(const DriveModel& model, const Motion& motion, const ThrottleHistory& throttles,
                              Seconds time) {
    if (!model.speed_loop || throttles.changes().empty() || throttles.changes().front().time >= time)
        return settled_at(model, wheel_speeds(motion, model.track));
    const Seconds from = time - speed_loop_memory;
    const Throttle first = throttles.at(from);
    const WheelSpeeds speeds{model.left.effort_at(first.left), model.right.effort_at(first.right)};
    FreeWheels wheels{speeds, settled_at(model, speeds)};
    wheels.advance(model, throttles, from, time);
    return wheels.loop;
}

}  // namespace mirobridge
