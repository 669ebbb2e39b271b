#include "core/safety/contact.hpp"

namespace mirobridge {
namespace {

/// m. The centre of an unidentified robot is not exact, and nor is that of a top which is glued on by hand.
constexpr double contact_margin = 0.007;
/// m by which a camera's calibration may misplace a wall.
constexpr double wall_margin = 0.025;

}  // namespace

ContactModel::ContactModel(const Field& field, const Scene* scene) : field_(field), walls_(wall_outline(field)) {
    if (scene != nullptr && !scene->obstacles.empty()) obstacles_.emplace(field, scene->obstacles);
    for (const Team team : both_teams) {
        for (RobotId id{team, 0}; id.number < max_robots_per_team; ++id.number) {
            const SceneRobot* listed = scene != nullptr ? scene->find(id) : nullptr;
            radii_[id] = std::max(field.robot_size / std::numbers::sqrt2, listed != nullptr ? listed->radius() : 0);
        }
    }
}

Contact ContactModel::contact_of(const RobotState& robot, const World& world) const {
    const Vec2 here = robot.pose.position;
    const Contact with_robots = contact_with_robots(robot, world);
    if (with_robots != Contact::none) return with_robots;
    if (pinches_ball(robot, world)) return Contact::pushing;
    const double reach = radius_of(robot.id) + wall_margin;
    const bool near_wall =
        clearance_from_walls(field_.half_size(), field_.corner, here).distance < reach && gap_to_walls(here) < reach;
    return near_wall || gap_to_obstacles(here) < reach ? Contact::obstacle : Contact::none;
}

Contact ContactModel::contact_with_robots(const RobotState& robot, const World& world) const {
    constexpr double least_push = 0.03;  // m/s
    const Vec2 here = robot.pose.position;
    const double reach = radius_of(robot.id) + contact_margin;
    const auto touches_ball = [&](Vec2 centre, double radius) {
        return world.ball && distance(centre, world.ball->position) < radius + field_.ball_radius;
    };
    Contact contact = Contact::none;
    const auto meet = [&](Vec2 centre, double radius, Vec2 velocity, double corner_speed) {
        const double furthest = reach + radius + 2 * field_.ball_radius;
        if (dot(centre - here, centre - here) > furthest * furthest) return;
        if (distance(here, centre) > reach + radius && !(touches_ball(here, reach) && touches_ball(centre, radius)))
            return;
        // Square robots that touch can drag each other along, so only one that moves clearly away is harmless.
        const bool comes = corner_speed > 3 * least_push ||
                           (length(velocity) > least_push && dot(unit(velocity), unit(here - centre)) > -0.4);
        // Nothing pulls this robot toward the other.
        const bool runs_into_it =
            length(robot.velocity) > 2 * least_push && dot(unit(robot.velocity), unit(centre - here)) > 0.6;
        const bool pushes = comes && !runs_into_it;
        contact = std::max(contact, pushes ? Contact::pushed : Contact::pushing);
    };
    for (const RobotState& other : world.robots) {
        const double radius = radius_of(other.id) + contact_margin;
        if (other.id != robot.id) meet(other.pose.position, radius, other.velocity, std::abs(other.spin) * radius);
    }
    for (const UnidentifiedRobot& other : world.unidentified)
        meet(other.position, reach + contact_margin, other.velocity, 0);
    return contact;
}

bool ContactModel::blocks(const RobotState& robot, const Travel& travel, double track, const World& world) const {
    if (pinches_ball(robot, world) || contact_with_robots(robot, world) != Contact::none) return true;
    // Only the direction counts, so the motion is scaled to a short step.
    constexpr double probe = 0.005;  // m
    const double scale = probe / std::max(travel.furthest(), 1e-9);
    const Pose& now = robot.pose;
    const Pose next{now.to_field({travel.forward() * scale, 0}),
                    now.heading + Angle::from_radians(travel.turning() * scale * 2 / track)};
    const double half = radius_of(robot.id) / std::numbers::sqrt2;
    const auto gap = [&](Vec2 point) { return std::min(gap_to_walls(point), gap_to_obstacles(point)); };
    // The middle of a side can meet a goal post.
    for (const double x : {-half, 0.0, half}) {
        for (const double y : {-half, 0.0, half}) {
            const double before = gap(now.to_field({x, y}));
            if (before < wall_margin && gap(next.to_field({x, y})) < before + probe / 10) return true;
        }
    }
    return false;
}

/// Negative beyond them.
double ContactModel::gap_to_walls(Vec2 point) const {
    double least = std::numeric_limits<double>::max();
    for (std::size_t i = 0; i < walls_.size(); ++i)
        least = std::min(least, distance(point, nearest_point({walls_[i], walls_[(i + 1) % walls_.size()]}, point)));
    return is_within_walls(field_, point, 0) ? least : -least;
}

double ContactModel::gap_to_obstacles(Vec2 point) const {
    return obstacles_ ? obstacles_->clearance_from_obstacles(point).distance : std::numeric_limits<double>::max();
}

bool ContactModel::pinches_ball(const RobotState& robot, const World& world) const {
    if (!world.ball) return false;
    const Vec2 ball = world.ball->position;
    return distance(ball, robot.pose.position) < radius_of(robot.id) + contact_margin + field_.ball_radius &&
           std::min(gap_to_walls(ball), gap_to_obstacles(ball)) < field_.ball_radius + wall_margin;
}

}  // namespace mirobridge
