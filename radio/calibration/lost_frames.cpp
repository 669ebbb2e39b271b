#include "radio/calibration/lost_frames.hpp"

#include "radio/calibration/odometry.hpp"

namespace mirobridge::radio {
namespace {

constexpr Seconds shortest_hold{0.1};
constexpr Seconds time_to_show{0.15};
constexpr double least_effect = 0.0025;  ///< m of a wheel's travel
/// Steps this many apart do not disturb each other, so they are tried in one run of the model.
constexpr std::size_t interleave = 4;

ThrottleHistory with_late_steps(const DriveLog& log, const std::vector<bool>& late) {
    ThrottleHistory throttles;
    for (std::size_t i = 0; i < late.size(); ++i) {
        const auto& [time, throttle] = log.throttles.changes()[i];
        const auto next = std::ranges::upper_bound(log.samples, time, {}, &DriveLog::Sample::time);
        throttles.add(late[i] && next != log.samples.end() ? next->time : time, throttle);
    }
    return throttles;
}

}  // namespace

Reception find_lost_frames(const DriveLog& log, const DriveEstimate& estimate) {
    const std::vector<ThrottleHistory::Change>& steps = log.throttles.changes();
    const Seconds delay = estimate.sensing.delay;
    const std::vector<Odometer> on_time = model_odometry(log, log.throttles, estimate.model, delay);
    const std::vector<Stretch> stretches = stretches_of(log, estimate.mount.front, Seconds(0.06));
    const auto in_metres = [&](Odometer odometer) {
        return Vec2{odometer.travel, odometer.turn * estimate.model.track / 2};
    };

    std::vector<bool> lost(steps.size());
    int told = 0;
    for (std::size_t group = 0; group < interleave; ++group) {
        std::vector<bool> tried(steps.size());
        for (std::size_t i = group; i + 1 < steps.size(); i += interleave) {
            tried[i] = steps[i + 1].time - steps[i].time >= shortest_hold;
        }
        const std::vector<Odometer> late = model_odometry(log, with_late_steps(log, tried), estimate.model, delay);
        for (std::size_t i = group; i < steps.size(); i += interleave) {
            if (!tried[i]) continue;
            // The share of the way from "on time" to "late" that best explains what was seen.
            double explained = 0;
            double effect = 0;
            double missed = 0;
            for (const Stretch& stretch : stretches) {
                const Seconds after = log.samples[stretch.to].time - steps[i].time - delay;
                if (after < Seconds(0) || after > time_to_show) continue;
                const Vec2 miss = in_metres(miss_over(stretch, on_time, estimate.mount.axle.y));
                const Vec2 change = in_metres(miss_over(stretch, late, estimate.mount.axle.y)) - miss;
                explained -= dot(miss, change);
                effect += dot(change, change);
                missed += dot(miss, miss);
            }
            // A step tells nothing unless one of the two explains it well.
            const double unexplained = std::min(missed, missed - 2 * explained + effect);
            if (effect < least_effect * least_effect || unexplained > effect * 0.15) continue;
            ++told;
            lost[i] = explained > effect / 2;
        }
    }
    return {with_late_steps(log, lost), static_cast<double>(std::ranges::count(lost, true)) / std::max(told, 1)};
}

}  // namespace mirobridge::radio
