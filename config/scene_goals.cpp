#include "config/scene_goals.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "config/scene_shapes.hpp"
#include "config/section.hpp"
#include "core/flocking/grid_finder.hpp"

namespace mirobridge::config {
namespace {

constexpr std::size_t most_goal_places = 1000;

Goal read_goal(const Value& value, const Field& field) {
    const Section section(value, {"at", "path", "radius", "speed"});
    Goal goal;
    section.read("radius", goal.radius, {0.02, 10, "metres"});
    if (const Value* path = section.find("path")) {
        if (section.find("at") != nullptr) value.fail("has both at and path; give one of them");
        goal.path = read_points(*path, field, 2);
        goal.speed = section["speed"].as_number({0.001, 5, "m/s"});
    } else {
        goal.path = {read_point(Section(value, {"at", "radius"})["at"], field)};
    }
    return goal;
}

/// Takes the team from one place to the next. Robots of one size share a grid, and once they have met, one search.
class ReachabilityCheck {
public:
    ReachabilityCheck(const Field& field, const Scene& scene, Team team) : map_(field, scene.obstacles) {
        for (const SceneRobot& robot : scene.robots) {
            if (robot.id.team != team) continue;
            const double radius = robot.radius();
            const double cells = std::clamp(4 * std::max(field.length, field.width) / radius, 50.0, 600.0);
            if (!groups_.contains(radius))
                groups_.emplace(radius, RobotGroup{{map_, static_cast<int>(cells), radius, radius}});
            groups_.at(radius).members.emplace_back(robot.id, robot.start.position);
        }
    }

    void go_to(Vec2 place, const Value& goal) {
        if (map_.clearance(place).distance <= 0)
            goal.fail("is an unreachable goal: it is inside an obstacle or beyond the outer wall; move it");
        for (auto& [radius, group] : groups_) {
            for (const auto& [id, position] : group.members) {
                if (!group.finder.path(position, place).empty()) continue;
                goal.fail(
                    fmt::format("is an unreachable goal: {} needs a way {:.2f} m wide to it, and there is none; move "
                                "the goal, or open a gap",
                                name(id), 2 * radius));
            }
            group.members.resize(1);
            group.members.front().second = place;
        }
    }

private:
    struct RobotGroup {
        flocking::GridFinder finder;
        std::vector<std::pair<RobotId, Vec2>> members;
    };

    ObstacleMap map_;
    std::map<double, RobotGroup> groups_;  ///< by radius
};

}  // namespace

std::vector<Goal> read_goals(const Value& list, const Field& field, const Scene& scene, Team team) {
    std::vector<Goal> goals;
    std::size_t places = 0;
    for (const Value& item : list.as_list()) {
        places += goals.emplace_back(read_goal(item, field)).path.size();
        if (places > most_goal_places)
            item.fail(
                fmt::format("is too much; a scene's goals have {} places in all, so remove some", most_goal_places));
    }
    if (goals.empty()) return goals;
    ReachabilityCheck reachability(field, scene, team);
    for (std::size_t i = 0; i < goals.size(); ++i) {
        for (const Vec2 place : goals[i].path) reachability.go_to(place, list.as_list()[i]);
    }
    return goals;
}

}  // namespace mirobridge::config
