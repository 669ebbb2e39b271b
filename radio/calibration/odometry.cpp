#include "radio/calibration/odometry.hpp"

#include <utility>

#include "core/control/drive_stepper.hpp"
#include "core/statistics.hpp"

namespace mirobridge::radio {
namespace {

/// Straight ahead at each sample, over a time that is long enough to hide the camera's noise.
std::vector<double> accelerations_of(const DriveLog& log, Angle front) {
    constexpr Seconds half_window{0.065};
    const std::vector<DriveLog::Sample>& samples = log.samples;
    std::vector<double> travel(samples.size());
    for (std::size_t i = 1; i < samples.size(); ++i)
        travel[i] = travel[i - 1] + dot(twist_between(samples[i - 1].top, samples[i].top).travel, front.direction());
    std::vector<double> accelerations(samples.size());
    for (std::size_t i = 1; i + 1 < samples.size(); ++i) {
        std::size_t reach = 1;
        while (reach < i && i + reach + 1 < samples.size() && samples[i + reach].time - samples[i].time < half_window)
            ++reach;
        const double time = (samples[i + reach].time - samples[i - reach].time).count() / 2;
        accelerations[i] = (travel[i + reach] - 2 * travel[i] + travel[i - reach]) / (time * time);
    }
    return accelerations;
}

}  // namespace

double frame_period_of(const DriveLog& log) {
    std::vector<double> periods;
    for (std::size_t i = 1; i < log.samples.size(); ++i)
        periods.push_back((log.samples[i].time - log.samples[i - 1].time).count());
    return median(std::move(periods));
}

std::vector<Stretch> stretches_of(const DriveLog& log, Angle front, Seconds duration) {
    const std::vector<DriveLog::Sample>& samples = log.samples;
    const std::vector<double> accelerations = accelerations_of(log, front);
    std::vector<Stretch> stretches;
    for (std::size_t from = 0; from + 1 < samples.size();) {
        Stretch stretch{from, from};
        double squares = 0;
        const auto complete = [&] { return samples[stretch.to].time - samples[from].time >= duration; };
        while (!complete() && stretch.to + 1 < samples.size() && samples[stretch.to].usable &&
               samples[stretch.to + 1].usable) {
            const Twist step = twist_between(samples[stretch.to].top, samples[stretch.to + 1].top);
            stretch.seen.travel += dot(step.travel, front.direction());
            stretch.seen.turn += step.turn;
            squares += std::pow(accelerations[stretch.to++], 2);
        }
        if (complete()) {
            stretch.acceleration = std::sqrt(squares / static_cast<double>(stretch.to - from));
            stretches.push_back(stretch);
        }
        from += std::max<std::size_t>(1, (stretch.to - from) / 2);
    }
    return stretches;
}

std::vector<Odometer> model_odometry(const DriveLog& log, const ThrottleHistory& throttles, const DriveModel& model,
                                     const Sensing& sensing) {
    std::vector<Odometer> odometry(1);
    odometry.reserve(log.samples.size());
    DriveStepper stepper(model);
    WheelSpeeds speeds;
    WheelSpeeds rolled;
    for (std::size_t i = 1; i < log.samples.size(); ++i) {
        throttles.for_each_step(log.samples[i - 1].time - sensing.delay, log.samples[i].time - sensing.delay,
                                [&](Throttle throttle, Seconds step) {
                                    const WheelSpeeds before =
                                        std::exchange(speeds, stepper.accelerated(speeds, throttle, step));
                                    rolled.left += (before.left + speeds.left) / 2 * step.count();
                                    rolled.right += (before.right + speeds.right) / 2 * step.count();
                                });
        const double late = sensing.shutter_lag(log.samples[i].top.position).count();
        const double left = rolled.left + speeds.left * late;
        const double right = rolled.right + speeds.right * late;
        odometry.push_back({(left + right) / 2, (right - left) / model.track});
    }
    return odometry;
}

Odometer miss_over(const Stretch& stretch, const std::vector<Odometer>& model, double axle_left) {
    const double turn = model[stretch.to].turn - model[stretch.from].turn;
    const double travel = model[stretch.to].travel - model[stretch.from].travel + axle_left * turn;
    return {travel - stretch.seen.travel, turn - stretch.seen.turn};
}

}  // namespace mirobridge::radio
