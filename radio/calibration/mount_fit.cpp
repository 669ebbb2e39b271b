#include "radio/calibration/mount_fit.hpp"

#include <array>

#include "core/fit/least_squares.hpp"
#include "core/statistics.hpp"

namespace mirobridge::radio {
namespace {

/// The standard deviation of white noise, from the sizes of its third differences.
double deviation_of(std::vector<double> third_differences) {
    constexpr double median_size = 0.6745;  // of a normal value, in standard deviations
    return median(std::move(third_differences)) / median_size / std::sqrt(20.0);
}

}  // namespace

void fit_mount(const DriveLog& log, Mount& mount, double& side_slip) {
    std::vector<std::pair<Twist, double>> steps;
    for (std::size_t i = 1; i < log.samples.size(); ++i) {
        const DriveLog::Sample& from = log.samples[i - 1];
        const DriveLog::Sample& to = log.samples[i];
        if (from.usable && to.usable)
            steps.emplace_back(twist_between(from.top, to.top), (to.time - from.time).count());
    }
    std::array unknowns{Unknown{mount.front.radians()}, Unknown{mount.axle.x, -0.05, 0.05},
                        Unknown{side_slip, 0, 0.05}};
    const double rough_front = mount.front.radians();
    fit_least_squares(
        unknowns,
        [&](std::span<const double> values, std::vector<double>& residuals) {
            constexpr double noise = 0.0005;  // m in a frame
            for (const auto& [twist, duration] : steps) {
                const Vec2 travel = rotated(twist.travel, Angle::from_radians(-values[0]));
                const double sideways = travel.y + values[1] * twist.turn;
                residuals.push_back((sideways + values[2] * travel.x * twist.turn / duration) / noise);
            }
            // Spinning alone shows neither of these.
            residuals.insert(residuals.end(), {(values[0] - rough_front) / 0.02, values[2] / 0.002});
        },
        20);
    mount.front = Angle::from_radians(unknowns[0].value);
    mount.axle.x = unknowns[1].value;
    side_slip = unknowns[2].value;
}

void measure_noise(const DriveLog& log, Sensing& sensing) {
    std::vector<double> positions;
    std::vector<double> headings;
    for (std::size_t i = 3; i < log.samples.size(); ++i) {
        const std::span four(&log.samples[i - 3], 4);
        if (!std::ranges::all_of(four, &DriveLog::Sample::usable)) continue;
        const Twist first = twist_between(four[0].top, four[1].top);
        const Twist second = twist_between(four[1].top, four[2].top);
        const Twist third = twist_between(four[2].top, four[3].top);
        positions.push_back(std::abs(first.travel.y - 2 * second.travel.y + third.travel.y));
        headings.push_back(std::abs(first.turn - 2 * second.turn + third.turn));
    }
    sensing.position_noise = deviation_of(std::move(positions));
    sensing.heading_noise = deviation_of(std::move(headings));
}

}  // namespace mirobridge::radio
