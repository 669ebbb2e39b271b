#include "radio/calibration/shutter_fit.hpp"

#include <array>

#include "core/fit/least_squares.hpp"
#include "radio/calibration/odometry.hpp"

namespace mirobridge::radio {

Vec2 fit_shutter(const DriveLog& log, const DriveEstimate& estimate) {
    constexpr double most = 0.025;   // s/m
    constexpr double least = 0.005;  // s/m
    // The rows are read within a frame, and fast cameras seldom have a rolling shutter.
    const double plausible = frame_period_of(log) > 1.0 / 45 ? 0.01 : 0.0005;
    const std::vector<Stretch> stretches = stretches_of(log, estimate.mount.front, Seconds(0.2));
    // The last two are the shares by which the model is too fast, forward and backward.
    std::array unknowns{Unknown{0, -most, most}, Unknown{-least, -most, most}, Unknown{}, Unknown{}};
    fit_least_squares(
        unknowns,
        [&](std::span<const double> values, std::vector<double>& residuals) {
            Sensing sensing = estimate.sensing;
            sensing.shutter = {values[0], values[1]};
            const std::vector<Odometer> odometry = model_odometry(log, log.throttles, estimate.model, sensing);
            for (const Stretch& stretch : stretches) {
                const double travel = stretch.seen.travel;
                const double miss =
                    miss_over(stretch, odometry, estimate.mount.axle.y).travel - values[travel > 0 ? 2 : 3] * travel;
                // Only at a steady speed does it not matter how late the radio was.
                residuals.push_back(miss / (0.0008 + 0.003 * stretch.acceleration));
            }
            // Rows nearly always run along the field, and are read from +y down.
            residuals.insert(residuals.end(),
                             {values[0] / (plausible / 5), values[1] / (values[1] < 0 ? plausible : plausible / 20)});
        },
        10);
    const auto if_clear = [](double shutter) { return std::abs(shutter) < least ? 0 : shutter; };
    return {if_clear(unknowns[0].value), if_clear(unknowns[1].value)};
}

}  // namespace mirobridge::radio
