#include "core/strategy/analysis/interception.hpp"

namespace mirobridge {
namespace {

/// `Limits::acceleration` keeps some grip for steering, which a straight run does not need.
constexpr double straight_share = 1.15;

/// `quickest_run` with no braking at the end, which is most of a decision's work and needs at most one root.
Seconds sprint_time(const Runner& runner, double distance, double speed) {
    const double top = runner.top_speed;
    speed = std::min(speed, top);
    const double end_squared = speed * speed + 2 * runner.acceleration * distance;
    if (end_squared < top * top) return Seconds((std::sqrt(end_squared) - speed) / runner.acceleration);
    return Seconds((end_squared + top * (top - 2 * speed)) / (2 * runner.acceleration * top));
}

/// Gives up, with nothing, at `deadline`.
std::optional<Interception> interception_before(const Runner& runner, const BallPath& path, double reach,
                                                Seconds deadline) {
    const double fastest = std::max(runner.top_speed, length(runner.velocity));
    Seconds was_late{};
    for (int step = 0; step <= BallPath::steps; ++step) {
        const Seconds time = step * BallPath::step;
        if (time - BallPath::step >= deadline) return std::nullopt;
        const Vec2 ball = path.after_steps(step).position;
        // Most steps are ruled out by distance alone.
        const Seconds least_late = Seconds((distance(ball, runner.position) - reach) / fastest) - time;
        const Seconds late = least_late > BallPath::step ? least_late : time_to_reach(runner, ball, reach) - time;
        if (late <= Seconds(0)) {
            const Seconds when = step == 0 ? time : time + BallPath::step * (late / (was_late - late));
            return Interception{when, path.after(when).position};
        }
        was_late = late;
    }
    const Vec2 last = path.after_steps(BallPath::steps).position;
    return Interception{time_to_reach(runner, last, reach), last};
}

}  // namespace

Runner as_runner(const Player& player) {
    return {player.pose.position, player.velocity, player.pose.heading.direction(), player.limits.speed,
            straight_share * player.limits.acceleration};
}

Runner as_runner(const Opponent& opponent) {
    constexpr Limits typical;
    return {opponent.position, opponent.velocity, opponent.heading ? opponent.heading->direction() : Vec2{},
            typical.speed, straight_share * typical.acceleration};
}

Run quickest_run(double distance, double speed, double top_speed, double end_limit, double acceleration) {
    if (distance <= 0) return {{}, speed};
    speed = std::min(speed, top_speed);
    const double gained = 2 * acceleration * distance;
    const double end = std::min({end_limit, top_speed, std::sqrt(speed * speed + gained)});
    if (speed > 0 && speed * speed - gained > end * end) {
        const double slowest = std::sqrt(speed * speed - gained);
        return {Seconds((speed - slowest) / acceleration), slowest};
    }
    const double peak = std::min(top_speed, std::sqrt((gained + speed * speed + end * end) / 2));
    const double cruise = distance - (2 * peak * peak - speed * speed - end * end) / (2 * acceleration);
    return {Seconds((2 * peak - speed - end) / acceleration + cruise / peak), end};
}

Seconds time_to_turn(const Runner& runner, Vec2 direction) {
    constexpr Seconds quarter_turn{0.15};
    const double abeam = cross(runner.axis, direction);
    return quarter_turn * abeam * abeam +
           Seconds(0.5 * std::abs(cross(runner.velocity, direction)) / runner.acceleration);
}

Seconds time_to_reach(const Runner& runner, Vec2 point, double reach) {
    const Vec2 way = point - runner.position;
    const double gap = length(way);
    if (gap <= reach) return {};
    const Vec2 direction = way / gap;
    return sprint_time(runner, gap - reach, dot(runner.velocity, direction)) +
           time_to_turn(runner, direction) * (1 - reach / gap);
}

Interception earliest_interception(const Runner& runner, const BallPath& path, double reach) {
    return *interception_before(runner, path, reach, Seconds::max());
}

std::optional<RaceResult> race_to_ball(std::span<const Runner> runners, const BallPath& path, double reach,
                                       Seconds deadline) {
    std::optional<RaceResult> first;
    for (std::size_t i = 0; i < runners.size(); ++i) {
        if (first) deadline = first->interception.time;
        const std::optional<Interception> interception = interception_before(runners[i], path, reach, deadline);
        if (interception && interception->time < deadline) first = {i, *interception};
    }
    return first;
}

}  // namespace mirobridge
