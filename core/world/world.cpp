#include "core/world/world.hpp"

namespace mirobridge {

World with_all_robots_named(World world, int robots_per_team) {
    PerTeam<int> size;
    for (const RobotState& robot : world.robots) ++size[robot.id.team];
    RobotId id{size.blue < size.yellow ? Team::blue : Team::yellow, 0};
    for (const UnidentifiedRobot& robot : world.unidentified) {
        if (size[id.team]++ >= robots_per_team) break;
        while (world.find(id) != nullptr) ++id.number;
        world.robots.push_back({{{robot.position, Angle::of(robot.velocity)}, robot.velocity}, id});
    }
    world.unidentified.clear();
    std::ranges::sort(world.robots, {}, &RobotState::id);
    return world;
}

}  // namespace mirobridge
