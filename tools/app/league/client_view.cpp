#include "tools/app/league/client_view.hpp"

#include "tools/app/league/service.hpp"

namespace mirobridge::league {

ClientView::ClientView(const Setup& setup)
    : robots_per_team_(setup.field.robots_per_team),
      looks_ahead_(setup.control.predict && !setup.control.direct_clients),
      look_ahead_(setup),
      numbers_(robots_per_team_),
      shown_{.ball = BallState{}} {
    for (const Team team : both_teams) {
        for (RobotId id{team, 0}; id.number < robots_per_team_; ++id.number)
            last_seen_[id] = absent_pose(setup.field, team);
    }
}

std::vector<RobotId> ClientView::update(const Loop& loop, const std::vector<RobotId>& turned_off) {
    World next = next_world(loop);
    std::vector<RobotId> newly_numbered = numbers_.update(next);
    next = with_all_robots_named(renumbered(std::move(next)), robots_per_team_);

    const ClientFrame frame(loop.referee().blue_side);
    shown_.time = next.time;
    shown_.ball->velocity = {};
    if (next.ball) shown_.ball = BallState{frame(next.ball->position), frame(next.ball->velocity)};
    shown_.robots.clear();
    for (const Team team : both_teams) {
        for (RobotId id{team, 0}; id.number < robots_per_team_; ++id.number) {
            if (const RobotState* robot = next.find(id)) {
                last_seen_[id] = frame(robot->pose);
                shown_.robots.push_back({{last_seen_[id], frame(robot->velocity), robot->spin}, id});
            } else if (std::ranges::count(turned_off, numbers_.robot_for(id)) == 0) {
                shown_.robots.push_back({{last_seen_[id]}, id});
            }
        }
    }
    return newly_numbered;
}

World ClientView::next_world(const Loop& loop) {
    World world = placed_ ? *placed_ : loop.ahead();
    world.time = loop.ahead().time;
    if (std::exchange(placed_, std::nullopt) || !looks_ahead_) return world;
    // The answers come in time for the next picture, one period later than the loop has looked.
    const Seconds period = std::min(world.time - shown_.time, Seconds(0.05));
    look_ahead_.advance(world, period, [&](const RobotState& robot) { return coasted(robot, period); });
    return world;
}

World ClientView::renumbered(World world) const {
    std::erase_if(world.robots, [this](const RobotState& robot) { return !numbers_.name_for(robot.id); });
    for (RobotState& robot : world.robots) robot.id = *numbers_.name_for(robot.id);
    return world;
}

}  // namespace mirobridge::league
