#include "core/world/ball_physics.hpp"

namespace mirobridge {
namespace {

constexpr double least_advance = 0.001;  ///< m
/// Where a round foot meets the ball decides where the ball goes.
constexpr double least_advance_to_a_foot = 0.0002;

/// What is nearer than this takes part in a pinch.
constexpr double pinch_gap = 0.0005;

Pose pose_at(const MovingBox& robot, double share, Seconds step) {
    const MovingBox::Outcome& outcome = robot.outcome;
    const double to_come = (1 - share) * step.count();
    return {robot.from.position + robot.move * share + outcome.shift - outcome.recoil * to_come,
            robot.from.heading +
                Angle::from_radians(robot.turn * share + outcome.shift_turn - outcome.recoil_spin * to_come)};
}

/// Of the point of a robot at `arm` from its axle.
Vec2 velocity_at(const MovingBox& robot, Vec2 arm, Seconds step) {
    return robot.move / step.count() + robot.outcome.recoil +
           left_of(arm) * (robot.turn / step.count() + robot.outcome.recoil_spin);
}

}  // namespace

BallPhysics::BallPhysics(const Field& field, BallModel model, const ObstacleMap* obstacles)
    : field_(field), model_(model), obstacles_(obstacles) {
    const std::vector<Vec2> outline = wall_outline(field);
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Segment wall{outline[i], outline[(i + 1) % outline.size()]};
        if (std::max(wall.from.x, wall.to.x) > 0 && std::max(wall.from.y, wall.to.y) > 0)
            quarter_walls_.push_back(wall);
    }
}

void BallPhysics::place(const BallState& state) {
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

double BallPhysics::find_near(std::span<MovingBox> robots, Seconds duration) {
    const auto sweep_of = [](const MovingBox& robot) {
        return std::abs(robot.move.x) + std::abs(robot.move.y) + std::abs(robot.turn) * robot.radius;
    };
    const auto gather = [&](double way) {
        double sweep = 0;
        near_.clear();
        for (MovingBox& robot : robots) {
            const Vec2 apart = state_.position - robot.from.position;
            const double reach =
                robot.radius + field_.ball_radius + way + std::abs(robot.move.x) + std::abs(robot.move.y);
            if (dot(apart, apart) > reach * reach) continue;
            near_.push_back(&robot);
            sweep = std::max(sweep, sweep_of(robot));
        }
        return sweep;
    };
    for (MovingBox& robot : robots) robot.outcome = {};
    const double way = (length(state_.velocity) + length(state_.slip)) * duration.count() + least_advance;
    const double sweep = gather(way);
    // A strike gives it up to twice the robot's speed.
    return sweep == 0 ? 0 : gather(way + 2 * sweep);
}

void BallPhysics::step(Seconds duration, std::span<MovingBox> robots, std::span<MovingLeg> legs) {
    double sweep = find_near(robots, duration);
    for (const MovingLeg& leg : legs) sweep += std::abs(leg.rate) * leg.leg.length * duration.count();
    double share = 0;
    const auto touch_all = [&] {
        double least = 1e9;
        for (MovingLeg& leg : legs) least = std::min(least, meet_foot(leg, robots[leg.robot], share, duration));
        return std::min(least, touch(share, duration));
    };
    double gap = touch_all();
    while (share < 1) {
        const bool aloft = state_.height != 0 || state_.climb != 0;
        // Gravity speeds up a ball in the air, and its own spin one that slides.
        const double rise = aloft ? std::abs(state_.climb) + gravity * duration.count()
                                  : std::min(length(state_.slip) / 3, model_.friction * gravity * duration.count());
        const double closing = (length(state_.velocity) + rise) * duration.count() + sweep;
        const double advance = std::max(gap, legs.empty() ? least_advance : least_advance_to_a_foot);
        const double next = closing * (1 - share) <= advance ? 1 : share + advance / closing;
        state_ = rolled(state_, model_, duration * (next - share));
        if (next == 1 && closing < gap) return;
        share = next;
        gap = touch_all();
    }
    for (MovingBox* robot : near_) {
        const Gap left = gap_to_robot(*robot, pose_at(*robot, 1, duration));
        robot->outcome.overlap = left.up == 0 ? -left.width : -1;
        robot->outcome.toward_ball = left.normal;
    }
}

BallPhysics::Gap BallPhysics::gap_to_walls() const {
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

BallPhysics::Gap BallPhysics::gap_to_robot(const MovingBox& robot, const Pose& pose) const {
    const double clear = distance(state_.position, pose.position) - robot.radius - field_.ball_radius;
    if (clear > 0.01) return {clear, {}};
    const Vec2 half = robot.chassis.half_size;
    const Vec2 ahead = pose.heading.direction();
    const auto on_field = [&](Vec2 local) { return ahead * local.x + left_of(ahead) * local.y; };
    const Vec2 offset = state_.position - pose.position;
    const Vec2 local = Vec2{dot(offset, ahead), cross(ahead, offset)} - robot.chassis.centre;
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

double BallPhysics::touch(double share, Seconds duration) {
    double least = 1e9;
    contacts_.clear();
    for (MovingBox* robot : near_) least = std::min(least, meet_robot(*robot, share, duration));
    const auto meet_wall = [&](const Gap& gap) {
        least = std::min(least, gap.width);
        if (gap.width < pinch_gap && !contacts_.empty()) contacts_.push_back({nullptr, gap});
        if (gap.width > 0) return false;
        push_out(gap);
        state_ = off_wall(state_, gap.normal, model_);
        return true;
    };
    if (obstacles_ != nullptr) {
        const Clearance nearest = obstacles_->clearance_from_obstacles(state_.position);
        meet_wall({nearest.distance - field_.ball_radius, nearest.away});
    }
    // Walls have the last word, twice over for a corner.
    if (meet_wall(gap_to_walls())) meet_wall(gap_to_walls());
    if (contacts_.size() > 1) resolve_pinch(share, duration);
    return least;
}

double BallPhysics::meet_robot(MovingBox& robot, double share, Seconds duration) {
    const Pose pose = pose_at(robot, share, duration);
    const Gap gap = gap_to_robot(robot, pose);
    if (gap.width > pinch_gap) return gap.width;
    contacts_.push_back({&robot, gap, state_.position - gap.normal * field_.ball_radius - pose.position});
    if (gap.width > 0) return gap.width;
    push_out(gap);
    collide(contacts_.back(), share, duration);
    return gap.width;
}

double BallPhysics::collide(const Contact& contact, double share, Seconds duration) {
    const auto& [robot, gap, arm] = contact;
    const Vec2 before = state_.velocity;
    if (robot == nullptr) {
        state_ = off_wall(state_, gap.normal, model_);
        return distance(before, state_.velocity);
    }
    const Chassis& chassis = robot->chassis;
    const double by_mass = chassis.mass > 0 ? model_.mass / chassis.mass : 0;
    const double by_inertia = chassis.mass > 0 ? model_.mass / chassis.inertia() : 0;
    const double lever = cross(arm, gap.normal);
    const Impact impact{raised(gap.normal, gap.up), raised(velocity_at(*robot, arm, duration), 0), model_.robot_bounce,
                        model_.robot_friction, by_mass + by_inertia * lever * lever};
    const Vec2 gain = rebounded(state_, impact).velocity - before;
    const double to_come = (1 - share) * duration.count();
    MovingBox::Outcome& outcome = robot->outcome;
    outcome.touched = true;
    outcome.recoil -= gain * by_mass;
    outcome.recoil_spin -= cross(arm, gain) * by_inertia;
    outcome.shift -= gain * (by_mass * to_come);
    outcome.shift_turn -= cross(arm, gain) * by_inertia * to_come;
    state_ = struck(state_, impact, model_);
    return length(gain);
}

void BallPhysics::resolve_pinch(double share, Seconds duration) {
    constexpr int most_rounds = 30;
    constexpr double settled = 0.005;  // m/s
    const auto is_unyielding = [](const Contact& one) { return one.robot != nullptr && one.robot->chassis.mass == 0; };
    if (std::ranges::any_of(contacts_, is_unyielding)) return;
    for (int round = 0; round < most_rounds; ++round) {
        double most = 0;
        for (const Contact& contact : contacts_) most = std::max(most, collide(contact, share, duration));
        if (most < settled) return;
    }
}

double BallPhysics::meet_foot(MovingLeg& leg, MovingBox& robot, double share, Seconds duration) {
    const Pose pose = pose_at(robot, share, duration);
    const double elapsed = share * duration.count();
    const double angle = leg.angle + leg.rate * elapsed;
    const Vec3 foot = leg.leg.foot(pose, angle);
    const Vec3 offset = raised(state_.position, state_.height + field_.ball_radius) - foot;
    const double gap = length(offset) - field_.ball_radius - leg.leg.foot_radius;
    if (gap > 0) return gap;

    robot.outcome.touched = true;
    const Vec3 normal = offset * (1 / std::max(length(offset), 1e-9));
    const Vec3 forward = Leg::forward(pose, angle);
    const Vec2 carried = velocity_at(robot, foot.flat() - pose.position, duration);
    const Vec3 foot_velocity = raised(carried, 0) + forward * (leg.rate * leg.leg.length);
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

void BallPhysics::push_out(const Gap& gap) {
    // Bounded, so that a robot that is put down on the ball cannot shove its centre through a wall.
    state_.position += gap.normal * std::min(-gap.width, field_.ball_radius / 4);
    state_.height += gap.up * -gap.width;
}

}  // namespace mirobridge
