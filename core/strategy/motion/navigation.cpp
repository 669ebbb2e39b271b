#include "core/strategy/motion/navigation.hpp"

#include "core/strategy/actions.hpp"
#include "core/strategy/analysis/robot_prediction.hpp"
#include "core/strategy/avoidance.hpp"
#include "core/strategy/motion/forbidden_box.hpp"

namespace mirobridge {
namespace {

constexpr double furthest_look = 0.4;  ///< m

std::array<ForbiddenBox, 2> boxes_of(const Field& field, const KeepOut& keep_out) {
    const auto box = [&](Area area, Side side) {
        GoalBox size = area == Area::none ? GoalBox{} : field.goal_area;
        if (area == Area::both_areas && field.penalty_area.depth > 0) size = field.penalty_area;
        return ForbiddenBox(field, size, side);
    };
    return {box(keep_out.own_end, Side::left), box(keep_out.far_end, Side::right)};
}

/// The directions that obstacles block, as turns from the wanted one.
class Shadows {
public:
    Shadows(Vec2 from, const Course& course)
        : from_(from), course_(course), range_(std::min(course.range, furthest_look)) {}

    void add(Vec2 position, Vec2 velocity, double clearance) {
        const double gap = distance(position, from_);
        if (gap > range_ + 2 * clearance || count_ == discs_.size()) return;
        const Seconds meeting{std::clamp((gap - clearance) / std::max(course_.speed, 0.3), 0.0, 0.25)};
        const Vec2 offset = at_constant_velocity(position, velocity, meeting) - from_;
        const Vec2 local{dot(offset, course_.direction), cross(course_.direction, offset)};
        if (length(local) > range_ + clearance / 2) return;
        blocked_ |= local.x > 0 && std::abs(local.y) < clearance;
        discs_[count_++] = {local, clearance};
    }

    bool blocked() const { return blocked_; }

    /// The least turn to the left (`side` 1) or the right (-1) that passes them all.
    double least_turn(double side) const {
        std::array<std::pair<double, double>, most> spans;
        for (std::size_t i = 0; i < count_; ++i) {
            const double middle = side * std::atan2(discs_[i].centre.y, discs_[i].centre.x);
            const double half = std::asin(std::min(1.0, discs_[i].radius / length(discs_[i].centre)));
            spans[i] = {middle - half, middle + half};
        }
        double turn = 0;
        for (bool moved = true; moved;) {
            moved = false;
            for (std::size_t i = 0; i < count_; ++i) {
                if (turn <= spans[i].first || turn >= spans[i].second) continue;
                turn = spans[i].second;
                moved = true;
            }
        }
        return side * turn;
    }

private:
    struct Disc {
        Vec2 centre;
        double radius;
    };
    static constexpr std::size_t most = 16;

    Vec2 from_;
    Course course_;
    double range_;
    std::array<Disc, most> discs_{};
    std::size_t count_ = 0;
    bool blocked_ = false;
};

Course around_robots(const Situation& situation, const Player& player, Course course, const KeepOut& keep_out,
                     const Technique& technique) {
    const Field& field = situation.field;
    const Vec2 here = player.pose.position;
    Shadows shadows(here, course);
    if (keep_out.ball && situation.ball) {
        shadows.add(situation.ball->position, situation.ball->velocity, 0.85 * field.robot_size + field.ball_radius);
    }
    for (const Player& mate : situation.players) {
        if (mate.number != player.number) shadows.add(mate.pose.position, mate.velocity, technique.clearance);
    }
    for (const Opponent& other : situation.opponents) shadows.add(other.position, other.velocity, technique.clearance);
    if (!shadows.blocked()) return course;

    const Vec2 wanted = course.direction;
    double least_cost = 1e9;
    for (const double side : {1.0, -1.0}) {
        const double turn = shadows.least_turn(side);
        const Vec2 direction = rotated(wanted, Angle::from_radians(turn));
        const Vec2 soon = here + direction * (2 * field.robot_size);
        const bool dead_end =
            distance_to_edge(field, soon) < field.robot_size / 3 || is_kept_out(field, soon, keep_out);
        // The way that it is already going is favoured, or it would dither in front of the obstacle.
        const double cost = std::abs(turn) + (dead_end ? 2 : 0) - dot(direction, player.velocity);
        if (cost < least_cost) course = {direction, course.speed, course.range};
        least_cost = std::min(least_cost, cost);
    }
    return course;
}

bool faces_goal_mouth(const Field& field, Vec2 point) {
    return std::abs(point.y) < field.goal.width / 2 - field.robot_size / 3;
}

Course along_walls(const Field& field, Vec2 here, Course course) {
    const Vec2 next = here + course.direction * field.robot_size;
    if (faces_goal_mouth(field, next) && std::abs(next.x) < field.half_length() + field.ball_radius) return course;
    const Vec2 allowed = clamp_to_field(field, next, 0.5 * field.robot_size);
    if (allowed == next || distance(allowed, here) < 0.01) return course;
    return {unit(allowed - here), course.speed, course.range};
}

/// `wheels`, slowed so that the robot can still stop before a wall or a forbidden area.
WheelSpeeds braked(const Field& field, const Player& player, WheelSpeeds wheels,
                   const std::array<ForbiddenBox, 2>& boxes) {
    const double speed = (wheels.left + wheels.right) / 2;
    const Vec2 here = player.pose.position;
    const Vec2 ahead = player.pose.heading.direction() * std::copysign(1.0, speed);
    const double braking = 2 * sure_grip(player.limits);
    double safe = std::abs(speed);
    for (const ForbiddenBox& box : boxes) {
        if (const std::optional<double> room = box.room_along(here, ahead))
            safe = std::min(safe, 0.1 + std::sqrt(0.7 * braking * *room));
    }
    const double excess = std::copysign(std::abs(speed) - safe, speed);
    return brake_for_walls(field, player, {wheels.left - excess, wheels.right - excess});
}

}  // namespace

Vec2 nearest_allowed(const Field& field, Vec2 point, const KeepOut& keep_out) {
    point = clamp_to_field(field, point, 0.8 * field.robot_size);
    for (const ForbiddenBox& box : boxes_of(field, keep_out)) point = box.nearest_outside(point);
    return point;
}

bool is_kept_out(const Field& field, Vec2 point, const KeepOut& keep_out) {
    return std::ranges::any_of(boxes_of(field, keep_out), [&](const ForbiddenBox& box) { return box.contains(point); });
}

WheelSpeeds navigate(const Situation& situation, const Player& player, Course course, const KeepOut& keep_out,
                     const Technique& technique) {
    const Vec2 here = player.pose.position;
    const Lead lead = course.lead;
    const std::array boxes = boxes_of(situation.field, keep_out);
    for (const ForbiddenBox& box : boxes) {
        if (box.contains(here)) {
            constexpr double leaving_speed = 0.9;  // m/s
            course = {unit(box.nearest_outside(here) - here), leaving_speed, situation.field.robot_size};
        } else if (box.room_along(here, course.direction).value_or(1e9) < course.range) {
            course = {unit(box.corner_toward(here, here + course.direction * course.range) - here), course.speed,
                      course.range};
        }
    }
    course = along_walls(situation.field, here, around_robots(situation, player, course, keep_out, technique));
    const WheelSpeeds wheels =
        follow_curve(player, Angle::of(course.direction), course.speed, course.curvature, technique.steering, lead);
    return braked(situation.field, player, wheels, boxes);
}

WheelSpeeds take_post(const Situation& situation, const Player& player, Vec2 place, Vec2 facing,
                      const KeepOut& keep_out, const Technique& technique) {
    constexpr double near_enough = 0.03;  // m
    const Vec2 way = nearest_allowed(situation.field, place, keep_out) - player.pose.position;
    const double gap = length(way);
    if (gap < near_enough && !is_kept_out(situation.field, player.pose.position, keep_out)) {
        return align_with(player, Angle::of(facing));
    }
    return navigate(situation, player, {unit(way), stopping_speed(player, gap), gap}, keep_out, technique);
}

}  // namespace mirobridge
