#include "tools/app/set_up/live_charts.hpp"

#include <algorithm>

namespace mirobridge::set_up {

bool LiveCharts::add(const Observation& seen, Throttle sent) {
    constexpr double interval = 0.06;
    constexpr double span = 10;
    if (!last_) last_ = seen;
    const double step = (seen.time - last_->time).count();
    if (step < interval) return false;

    Sample sample{.time = samples_.empty() ? 0 : samples_.back().time + step, .sent = sent, .ball = seen.ball};
    for (const SeenRobot& robot : seen.robots) {
        const auto before = std::ranges::find(last_->robots, robot.id, &SeenRobot::id);
        if (before == last_->robots.end()) continue;
        sample.robot_speed = std::max(sample.robot_speed, distance(robot.pose.position, before->pose.position) / step);
    }
    if (seen.ball && last_->ball) sample.ball_speed = distance(*seen.ball, *last_->ball) / step;
    samples_.push_back(sample);
    while (sample.time - samples_.front().time > span) samples_.pop_front();
    last_ = seen;
    return true;
}

std::vector<plots::Chart> LiveCharts::of_motors() const {
    plots::Chart sent{"Sent", "s", "throttle", {{"left", 0}, {"right", 1}}};
    plots::Chart seen{"Seen", "s", "m/s", {{"", 0}}};
    for (const Sample& sample : samples_) {
        sent.series[0].points.push_back({sample.time, sample.sent.left});
        sent.series[1].points.push_back({sample.time, sample.sent.right});
        seen.series[0].points.push_back({sample.time, sample.robot_speed});
    }
    return {sent, seen};
}

std::vector<plots::Chart> LiveCharts::of_ball() const {
    plots::Chart speed{"The ball's speed", "s", "m/s", {{"", 0}}};
    plots::Chart path{"Its path", "x, m", "y, m", {{"", 0}}, true};
    for (const Sample& sample : samples_) {
        if (!sample.ball) continue;
        speed.series[0].points.push_back({sample.time, sample.ball_speed});
        path.series[0].points.push_back(*sample.ball);
    }
    return {speed, path};
}

}  // namespace mirobridge::set_up
