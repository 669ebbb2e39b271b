#include "tools/experiments/plots/motor_plots.hpp"

#include <fmt/core.h>

namespace mirobridge::plots {
namespace {

Series curve_of(const DriveModel& model, const WheelModel& wheel, const char* label, int style) {
    Series series{label, style};
    for (int step = -100; step <= 100; ++step) {
        const double throttle = model.top_throttle * step / 100;
        series.points.push_back(
            {throttle, model.speed_loop ? wheel.effort_at(throttle) : wheel.steady_speed(throttle)});
    }
    return series;
}

}  // namespace

std::vector<Chart> charts_of(const radio::BodyReport& report, const std::string& robot_name) {
    const DriveModel& model = report.body.model;
    const Chart curves{robot_name + ": the speed at which a turning wheel settles",
                       "throttle",
                       "m/s",
                       {curve_of(model, model.left, "left", 0), curve_of(model, model.right, "right", 1)}};
    Chart check{fmt::format("A new drive: missed by {:.0f} mm after a second (median)", 1000 * report.check.second),
                "x, m",
                "y, m",
                {{"seen", 0, report.check.seen}},
                true};
    for (const std::vector<Vec2>& path : report.check.predictions) {
        check.series.push_back({check.series.size() == 1 ? "predicted, a second at a time" : "", 1, path});
    }
    return {curves, check};
}

}  // namespace mirobridge::plots
