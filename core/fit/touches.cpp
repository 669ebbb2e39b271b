#include "core/fit/touches.hpp"

#include <array>

#include "core/loop/look_ahead.hpp"

namespace mirobridge {
namespace {

using By = Touch::By;

/// m by which a camera may misjudge a gap.
constexpr double gap_tolerance = 0.005;

/// A robot's body in one picture.
struct Footprint {
    Pose centre;
    Vec2 half;
    double moved = 0;  ///< m by which any part of it has moved since the last picture

    std::array<Vec2, 4> corners() const {
        return {centre.to_field(half), centre.to_field(-half), centre.to_field({half.x, -half.y}),
                centre.to_field({-half.x, half.y})};
    }
    double gap_to(Vec2 point) const {
        const Vec2 local = centre.to_local(point);
        return length(Vec2{std::max(0.0, std::abs(local.x) - half.x), std::max(0.0, std::abs(local.y) - half.y)});
    }
    double gap_to(const Footprint& other) const {
        double least = distance(centre.position, other.centre.position);
        if (least > 2 * (length(half) + length(other.half))) return least / 2;
        for (const Vec2 corner : other.corners()) least = std::min(least, gap_to(corner));
        for (const Vec2 corner : corners()) least = std::min(least, other.gap_to(corner));
        return least;
    }
};

/// Two things that are this far apart in a picture may have met half way to the next one, or the last.
bool may_touch(double gap, double moved) {
    return gap < gap_tolerance + moved / 2;
}

void note(Touch& touch, Touch more) {
    const bool second_robot = touch.by == By::robot && more.by == By::robot && touch.robot != more.robot;
    if (second_robot) more.by = By::unknown;
    if (more.by > touch.by) touch = more;
}

/// Two pictures in a row. A touch that is near one of them counts for the time between them.
class Interval {
public:
    Interval(const PlayLog& log, const Setup& setup, std::size_t index)
        : before(log.frames()[index - 1]), after(log.frames()[index]), setup_(setup) {}

    const PlayFrame& before;
    const PlayFrame& after;

    double duration() const { return (after.time - before.time).count(); }
    double ball_moved() const { return before.ball && after.ball ? distance(*before.ball, *after.ball) : 0; }

    Footprint footprint(const SeenRobot& robot) const {
        const Chassis chassis = chassis_of(setup_, robot.id);
        Footprint print{{robot.pose.to_field(chassis.centre), robot.pose.heading}, chassis.half_size};
        const Pose* from = before.pose_of(robot.id);
        const Pose* to = after.pose_of(robot.id);
        if (from != nullptr && to != nullptr)
            print.moved = distance(from->position, to->position) + (to->heading - from->heading).size() * print.half.x;
        return print;
    }
    Touch by_robot(RobotId id) const { return {before.command_of(id) != nullptr ? By::robot : By::unknown, id}; }
    bool meets_ball(const PlayFrame& frame, const Footprint& robot) const {
        return frame.ball &&
               may_touch(robot.gap_to(*frame.ball) - setup_.field.ball_radius, robot.moved + ball_moved());
    }
    bool meets_unidentified(const PlayFrame& frame, Vec2 centre, double radius) const {
        const double reach = radius + setup_.field.robot_size + duration();
        return std::ranges::any_of(frame.unidentified, [&](Vec2 other) { return distance(other, centre) < reach; });
    }

private:
    const Setup& setup_;
};

/// Whether its motion changed more than a camera's noise or the floor can explain.
bool jerks(Vec2 first, Vec2 second, Vec2 third, double earlier, double later) {
    constexpr double most_friction = 6;  // m/s²
    const Vec2 expected = second + (second - first) * (later / earlier);
    return distance(third, expected) > gap_tolerance + most_friction * later * later;
}

Touch wall_touch_of_ball(const Interval& interval, const Field& field, Vec2 earlier) {
    constexpr double least_approach = 0.08;  // m/s; a ball that rolls along a wall is free
    const Vec2 from = *interval.before.ball;
    const Vec2 to = *interval.after.ball;
    const bool at_goal = std::abs(to.y) < field.goal.width / 2 + field.ball_radius &&
                         std::abs(to.x) > field.half_length() - 2 * field.ball_radius;
    if (at_goal) return {By::unknown};
    for (const Vec2 ball : {from, to}) {
        const Clearance wall = clearance_from_walls(field.half_size(), field.corner, ball);
        const double approach = std::max(dot(earlier - from, wall.away), dot(from - to, wall.away));
        if (approach > least_approach * interval.duration() &&
            may_touch(wall.distance - field.ball_radius, 2 * approach))
            return {By::wall};
    }
    return {};
}

Touch touch_of_ball(const PlayLog& log, const Setup& setup, std::size_t index) {
    const Interval interval(log, setup, index);
    if (!interval.before.ball || !interval.after.ball || interval.duration() > longest_frame_gap.count() ||
        interval.ball_moved() > fastest_motion * interval.duration())
        return {By::unknown};
    const PlayFrame& earlier = log.frames()[index - 2];
    Touch touch = wall_touch_of_ball(interval, setup.field, earlier.ball.value_or(*interval.before.ball));
    for (const PlayFrame* frame : {&interval.before, &interval.after}) {
        for (const SeenRobot& robot : frame->robots) {
            if (interval.meets_ball(*frame, interval.footprint(robot))) note(touch, interval.by_robot(robot.id));
        }
        if (interval.meets_unidentified(*frame, *frame->ball, setup.field.ball_radius)) note(touch, {By::unknown});
    }
    return touch;
}

Touch touch_of_robot(const Interval& interval, const Setup& setup, const PlayFrame& frame, const SeenRobot& robot) {
    const Field& field = setup.field;
    const Footprint own = interval.footprint(robot);
    Touch touch{interval.meets_ball(frame, own) ? By::ball : By::nothing};
    for (const Vec2 corner : own.corners()) {
        if (may_touch(clearance_from_walls(field.half_size(), field.corner, corner).distance, own.moved))
            note(touch, {std::abs(corner.y) < field.goal.width / 2 ? By::unknown : By::wall});
    }
    for (const SeenRobot& other : frame.robots) {
        if (other.id == robot.id) continue;
        const Footprint theirs = interval.footprint(other);
        if (may_touch(own.gap_to(theirs), own.moved + theirs.moved)) note(touch, interval.by_robot(other.id));
    }
    if (interval.meets_unidentified(frame, own.centre.position, length(own.half))) note(touch, {By::unknown});
    return touch;
}

}  // namespace

std::vector<Touch> touches_of_ball(const PlayLog& log, const Setup& setup) {
    const auto& frames = log.frames();
    std::vector<Touch> touches(frames.size(), {By::unknown});
    for (std::size_t i = 2; i < frames.size(); ++i) {
        touches[i] = touch_of_ball(log, setup, i);
        if (touches[i].by != By::nothing || touches[i - 1].by != By::nothing) continue;
        if (jerks(*frames[i - 2].ball, *frames[i - 1].ball, *frames[i].ball,
                  (frames[i - 1].time - frames[i - 2].time).count(), (frames[i].time - frames[i - 1].time).count()))
            touches[i] = {By::unknown};
    }
    return touches;
}

std::vector<Touch> touches_of_robot(const PlayLog& log, const Setup& setup, RobotId id) {
    std::vector<Touch> touches(log.frames().size(), {By::unknown});
    for (std::size_t i = 1; i < touches.size(); ++i) {
        const Interval interval(log, setup, i);
        const Pose* from = interval.before.pose_of(id);
        const Pose* to = interval.after.pose_of(id);
        if (from == nullptr || to == nullptr || interval.before.command_of(id) == nullptr ||
            interval.duration() > longest_frame_gap.count() ||
            distance(from->position, to->position) > fastest_motion * interval.duration())
            continue;
        touches[i] = touch_of_robot(interval, setup, interval.before, {id, *from});
        note(touches[i], touch_of_robot(interval, setup, interval.after, {id, *to}));
    }
    return touches;
}

}  // namespace mirobridge
