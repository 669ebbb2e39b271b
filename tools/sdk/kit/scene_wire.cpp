#include "tools/sdk/kit/wire.hpp"

#include "core/world/mbot.hpp"

namespace mirobridge::kit {
namespace {

using Points = google::protobuf::RepeatedPtrField<wire::Vec2>;

void write_points(const std::vector<Vec2>& points, Points& messages) {
    for (const Vec2 point : points) write(point, *messages.Add());
}

std::vector<Vec2> read_points(const Points& messages) {
    std::vector<Vec2> points;
    for (const wire::Vec2& message : messages) points.push_back(read(message));
    return points;
}

void write_robot(const SceneRobot& robot, wire::Scene::Robot& message) {
    message.set_number(robot.id.number);
    write(robot.start.position, *message.mutable_start());
    message.set_heading(robot.start.heading.radians());
    message.set_is_mbot(robot.kind == RobotKind::mbot);
    write(robot.size, *message.mutable_size());
    if (!robot.leg) return;
    wire::Scene::Leg& leg = *message.mutable_leg();
    leg.set_ahead(robot.leg->ahead);
    leg.set_height(robot.leg->height);
    leg.set_length(robot.leg->length);
    leg.set_foot_radius(robot.leg->foot_radius);
    leg.set_foot_mass(robot.leg->foot_mass);
    leg.set_bounce(robot.leg->bounce);
    leg.set_top_speed(robot.leg->top_speed);
    leg.set_acceleration(robot.leg->acceleration);
}

SceneRobot read_robot(const wire::Scene::Robot& message) {
    SceneRobot robot{{Team::blue, message.number()}, {read(message.start()), Angle::from_radians(message.heading())}};
    if (message.is_mbot()) robot = mbot(robot.id, robot.start);
    robot.size = read(message.size());
    if (const wire::Scene::Leg& leg = message.leg(); message.has_leg()) {
        robot.leg = {leg.ahead(),     leg.height(), leg.length(),    leg.foot_radius(),
                     leg.foot_mass(), leg.bounce(), leg.top_speed(), leg.acceleration()};
    }
    return robot;
}

}  // namespace

void write(const Scene& scene, wire::Scene& message) {
    message.set_name(scene.name);
    for (const Shape& obstacle : scene.obstacles) {
        wire::Scene::Obstacle& shape = *message.add_obstacles();
        write_points(obstacle.corners, *shape.mutable_corners());
        shape.set_radius(obstacle.radius);
    }
    for (const FloorLine& line : scene.lines) {
        wire::Scene::Line& entry = *message.add_lines();
        write_points(line.points, *entry.mutable_points());
        entry.set_width(line.width);
    }
    for (const Goal& goal : scene.goals) {
        wire::Scene::Goal& entry = *message.add_goals();
        write_points(goal.path, *entry.mutable_path());
        entry.set_radius(goal.radius);
        entry.set_speed(goal.speed);
    }
    for (const Target& target : scene.targets) {
        wire::Scene::Target& entry = *message.add_targets();
        write(target.centre.flat(), *entry.mutable_at());
        entry.set_height(target.centre.z);
        entry.set_radius(target.radius);
    }
    for (const SceneRobot& robot : scene.robots) write_robot(robot, *message.add_robots());
}

Scene read(const wire::Scene& message) {
    Scene scene{message.name()};
    for (const auto& shape : message.obstacles())
        scene.obstacles.push_back({read_points(shape.corners()), shape.radius()});
    for (const auto& line : message.lines()) scene.lines.push_back({read_points(line.points()), line.width()});
    for (const auto& goal : message.goals())
        scene.goals.push_back({read_points(goal.path()), goal.radius(), goal.speed()});
    for (const auto& target : message.targets())
        scene.targets.push_back({raised(read(target.at()), target.height()), target.radius()});
    for (const auto& robot : message.robots()) scene.robots.push_back(read_robot(robot));
    return scene;
}

}  // namespace mirobridge::kit
