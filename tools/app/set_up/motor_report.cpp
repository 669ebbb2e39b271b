#include "tools/app/set_up/motor_report.hpp"

#include <fmt/core.h>

namespace mirobridge::set_up {
namespace {

std::string describe_motors(const DriveModel& model) {
    if (!model.speed_loop) {
        return fmt::format(
            "open-loop motors, left and right: start at {:.0f} % and {:.0f} %, lag {:.0f} ms and {:.0f} ms",
            100 * model.left.forward.breakaway, 100 * model.right.forward.breakaway, 1000 * model.left.lag.count(),
            1000 * model.right.lag.count());
    }
    const SpeedLoop& loop = *model.speed_loop;
    return fmt::format("a speed loop: lag {:.0f} ms, integral time {:.0f} ms, {}",
                       1000 * (model.left.lag + model.right.lag).count() / 2, 1000 * loop.integral_time.count(),
                       loop.ramp > 1.5 * model.grip ? "no ramp"
                       : loop.ramp > model.grip
                           ? fmt::format("ramp {:.1f} m/s²", loop.ramp)
                           : fmt::format("ramp {:.1f} m/s² (so its grip is only an estimate)", loop.ramp));
}

std::string describe_link(const Sensing& sensing) {
    std::string text = fmt::format("delay {:.0f} ms", 1000 * sensing.delay.count());
    if (sensing.jitter > Seconds(0)) text += fmt::format(" ± {:.0f} ms of jitter", 1000 * sensing.jitter.count() / 2);
    text += fmt::format(", radio loss {:.0f} %", 100 * sensing.loss);
    if (sensing.burst > Seconds(0)) text += fmt::format(" in bursts of {:.0f} ms", 1000 * sensing.burst.count());
    text += fmt::format(", camera noise {:.2f} mm and {:.2f}°", 1000 * sensing.position_noise,
                        sensing.heading_noise * 180 / pi);
    if (sensing.shutter != Vec2{}) text += fmt::format(", rolling shutter {:.0f} ms/m", 1000 * length(sensing.shutter));
    return text;
}

}  // namespace

std::string describe_cap(const radio::BodyReport& report) {
    const DriveModel& model = report.body.model;
    if (model.top_throttle >= 1) return {};
    return fmt::format("the top speed is a cap, at {:.0f} % throttle: {}", 100 * model.top_throttle,
                       report.sprint_speed > 0
                           ? fmt::format("the longest free lane had room for only {:.2f} m/s", report.sprint_speed)
                           : "the camera cannot follow a faster spin, and there was no free lane to sprint in");
}

std::string describe(const radio::BodyReport& report) {
    const DriveModel& model = report.body.model;
    std::string text =
        fmt::format("  top speed {:.2f} m/s, grip {:.1f} m/s², track {:.1f} mm, axle {:.1f} mm {}, front {:.1f}° off\n",
                    model.top_speed(), model.grip, 1000 * model.track, 1000 * std::abs(report.body.axle.x),
                    report.body.axle.x < 0 ? "behind" : "ahead", report.front.degrees());
    if (const std::string cap = describe_cap(report); !cap.empty()) {
        text += "  " + cap + "\n";
    } else if (report.sprint_speed > 0 && report.sprint_speed < 0.9 * model.top_speed()) {
        text += fmt::format("  the top speed is extrapolated: the longest free lane had room for only {:.2f} m/s\n",
                            report.sprint_speed);
    }
    return text + fmt::format(
                      "  {}\n  {}\n  a new drive is predicted to {:.1f} mm over 0.25 s and {:.0f} mm over 1 s "
                      "(uncalibrated: {:.0f} mm and {:.0f} mm)\n",
                      describe_motors(model), describe_link(report.body.sensing), 1000 * report.check.quarter_second,
                      1000 * report.check.second, 1000 * report.uncalibrated.quarter_second,
                      1000 * report.uncalibrated.second);
}

}  // namespace mirobridge::set_up
