#include "sim/ball.hpp"

namespace mirobridge::sim {
namespace {

constexpr double robot_bounce = 0.4;
constexpr double contact_friction = 0.1;
constexpr double least_advance = 0.001;  ///< m
/// Where a round foot meets the ball decides where the ball goes.
constexpr double least_advance_to_a_foot = 0.0002;

double turn_of(const MovingBox& robot) {
    return (robot.to.heading - robot.from.heading).radians();
}

Pose pose_at(const MovingBox& robot, double share) {
    return {robot.from.position + (robot.to.position - robot.from.position) * share,
            robot.from.heading + Angle::from_radians(turn_of(robot) * share)};
}

}  // namespace

Ball::Ball(const Field& field, BallModel model, const ObstacleMap* obstacles)
    : field_(field), model_(model), obstacles_(obstacles) {
    const std::vector<Vec2> outline = wall_outline(field);
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Segment wall{outline[i], outline[(i + 1) % outline.size()]};
        if (std::max(wall.from.x, wall.to.x) > 0 && std::max(wall.from.y, wall.to.y) > 0)
            quarter_walls_.push_back(wall);
    }
}

void Ball::place(const BallState& state) {
    state_ = state;
    state_.unseen_for = {};
    // A ball that was measured a little inside a wall must start on the right side of it.
    const double net = field_.half_length() + field_.goal.depth - field_.ball_radius;
    state_.position = std::abs(state.position.y) < field_.goal.width / 2
                          ? Vec2{std::clamp(state.position.x, -net, net), state.position.y}
                          : clamp_to_field(field_, state.position, field_.ball_radius);
    if (obstacles_ != nullptr && !obstacles_->obstacles().empty())
        state_.position = obstacles_->pushed_clear(state_.position, field_.ball_radius);
}

void Ball::step(Seconds duration, std::span<MovingBox> robots, std::span<MovingLeg> legs) {
    double sweep = 0;  // the furthest that any part of a robot moves in the step
    for (const MovingBox& robot : robots) {
        sweep = std::max(
            sweep, distance(robot.from.position, robot.to.position) + std::abs(turn_of(robot)) * 2 * robot.radius);
    }
    for (const MovingLeg& leg : legs) sweep += std::abs(leg.rate) * leg.leg.length * duration.count();
    double share = 0;
    const auto touch_all = [&] {
        double least = 1e9;
        for (MovingLeg& leg : legs) least = std::min(least, meet_foot(leg, robots[leg.robot], share, duration));
        return std::min(least, touch(robots, share, duration));
    };
    double gap = touch_all();
    while (share < 1) {
        const double rise = state_.is_rolling() ? 0 : std::abs(state_.climb) + gravity * duration.count();
        const double closing = (length(state_.velocity) + rise) * duration.count() + sweep;
        const double advance = std::max(gap, legs.empty() ? least_advance : least_advance_to_a_foot);
        const double next = closing * (1 - share) <= advance ? 1 : share + advance / closing;
        state_ = rolled(state_, model_, duration * (next - share));
        if (next == 1 && closing < gap) return;
        share = next;
        gap = touch_all();
    }
    for (MovingBox& robot : robots) {
        const Gap left = gap_to_robot(robot, robot.to);
        robot.overlap = left.up == 0 ? -left.width : -1;
        robot.toward_ball = left.normal;
    }
}

Ball::Gap Ball::gap_to_walls() const {
    const double clear =
        clearance_from_walls(field_.half_size(), field_.corner, state_.position).distance - field_.ball_radius;
    if (clear > 0.02) return {clear, {}};
    const Vec2 mirrored{std::abs(state_.position.x), std::abs(state_.position.y)};
    Gap nearest{1e9, {}};
    for (const Segment& wall : quarter_walls_) {
        const Vec2 away = mirrored - nearest_point(wall, mirrored);
        if (dot(away, away) < nearest.width) nearest = {dot(away, away), away};
    }
    const Vec2 normal = unit(nearest.normal);
    return {std::sqrt(nearest.width) - field_.ball_radius,
            {state_.position.x < 0 ? -normal.x : normal.x, state_.position.y < 0 ? -normal.y : normal.y}};
}

Ball::Gap Ball::gap_to_robot(const MovingBox& robot, const Pose& pose) const {
    const double clear = distance(state_.position, pose.position) - robot.radius - field_.ball_radius;
    if (clear > 0.01) return {clear, {}};
    const Vec2 half = robot.half_size;
    const Vec2 ahead = pose.heading.direction();
    const auto on_field = [&](Vec2 local) { return ahead * local.x + left_of(ahead) * local.y; };
    const Vec2 local{dot(state_.position - pose.position, ahead), cross(ahead, state_.position - pose.position)};
    const Vec2 away = local - Vec2{std::clamp(local.x, -half.x, half.x), std::clamp(local.y, -half.y, half.y)};
    if (const double above = state_.height + field_.ball_radius - field_.robot_height; above > 0 && state_.height > 0) {
        const double span = length(raised(away, above));
        return {span - field_.ball_radius, on_field(away / span), above / span};
    }
    if (away != Vec2{}) return {length(away) - field_.ball_radius, on_field(unit(away))};
    const Vec2 depth = half - Vec2{std::abs(local.x), std::abs(local.y)};
    const Vec2 face = depth.x < depth.y ? Vec2{local.x, 0} : Vec2{0, local.y};
    return {-std::min(depth.x, depth.y) - field_.ball_radius, on_field(unit(face))};
}

double Ball::touch(std::span<MovingBox> robots, double share, Seconds duration) {
    double least = 1e9;
    for (MovingBox& robot : robots) {
        const Pose pose = pose_at(robot, share);
        const Gap gap = gap_to_robot(robot, pose);
        least = std::min(least, gap.width);
        if (gap.width > 0) continue;
        robot.touched = true;
        const Vec2 arm = state_.position - gap.normal * field_.ball_radius - pose.position;
        const Vec2 moved = robot.to.position - robot.from.position + left_of(arm) * turn_of(robot);
        rebound(gap, moved / duration.count(), robot_bounce);
    }
    if (obstacles_ != nullptr) {
        const Clearance nearest = obstacles_->clearance_from_obstacles(state_.position);
        const Gap gap{nearest.distance - field_.ball_radius, nearest.away};
        least = std::min(least, gap.width);
        if (gap.width <= 0) rebound(gap, {}, model_.wall_bounce);
    }
    // Walls have the last word, twice over for a corner.
    for (int pass = 0; pass < 2; ++pass) {
        const Gap gap = gap_to_walls();
        least = std::min(least, gap.width);
        if (gap.width > 0) break;
        rebound(gap, {}, model_.wall_bounce);
    }
    return least;
}

double Ball::meet_foot(MovingLeg& leg, MovingBox& robot, double share, Seconds duration) {
    const Pose pose = pose_at(robot, share);
    const double elapsed = share * duration.count();
    const double angle = leg.angle + leg.rate * elapsed;
    const Vec3 foot = leg.leg.foot(pose, angle);
    const Vec3 offset = raised(state_.position, state_.height + field_.ball_radius) - foot;
    const double gap = length(offset) - field_.ball_radius - leg.leg.foot_radius;
    if (gap > 0) return gap;

    robot.touched = true;
    const Vec3 normal = offset * (1 / std::max(length(offset), 1e-9));
    const Vec3 forward = Leg::forward(pose, angle);
    const Vec2 carried =
        robot.to.position - robot.from.position + left_of(foot.flat() - pose.position) * turn_of(robot);
    const Vec3 foot_velocity = raised(carried / duration.count(), 0) + forward * (leg.rate * leg.leg.length);
    const double closing = dot(foot_velocity - raised(state_.velocity, state_.climb), normal);
    if (closing > 0) {
        // The foot can give way only along its swing. Whatever else the blow has goes into the robot.
        const double giving = model_.mass / leg.leg.foot_mass * dot(forward, normal);
        const double gain = (1 + leg.leg.bounce) * closing / (1 + giving * dot(forward, normal));
        // The foot is smooth, and leaves the ball's spin as it was.
        state_.velocity += normal.flat() * gain;
        state_.slip += normal.flat() * gain;
        state_.climb += normal.z * gain;
        leg.rate -= giving * gain / leg.leg.length;
        leg.angle = angle - leg.rate * elapsed;
    }
    state_.position += normal.flat() * std::min(-gap, field_.ball_radius / 4);
    return gap;
}

void Ball::rebound(const Gap& gap, Vec2 surface_velocity, double restitution) {
    // Bounded, so that a robot that is put down on the ball cannot shove its centre through a wall.
    state_.position += gap.normal * std::min(-gap.width, field_.ball_radius / 4);
    if (!state_.is_rolling()) {
        state_.height += gap.up * -gap.width;
        state_ =
            rebounded(state_, {raised(gap.normal, gap.up), raised(surface_velocity, 0), restitution, contact_friction});
        return;
    }
    // A rolling ball's restitution is measured from its rolling before and after, so the skid between is in it.
    const Vec2 relative = state_.velocity - surface_velocity;
    const double impulse = -(1 + restitution) * dot(relative, gap.normal);
    if (impulse <= 0) return;
    // Friction can take at most 2/7 of a solid ball's sliding before it rolls along the surface.
    const double sliding = cross(gap.normal, relative);
    const double drag = std::clamp(2.0 / 7 * sliding, -contact_friction * impulse, contact_friction * impulse);
    state_.velocity += gap.normal * impulse - left_of(gap.normal) * drag;
}

}  // namespace mirobridge::sim
