#include "core/referee/placement.hpp"

namespace mirobridge {

bool needs_places(const Referee& referee, const World& world) {
    const RefereeState& state = referee.state();
    const auto has_no_place = [&](const RobotState& robot) { return state.line_up.find(robot.id) == nullptr; };
    return referee.needs_line_up() ||
           (state.phase == Phase::placing && std::ranges::any_of(world.robots, has_no_place));
}

std::vector<int> numbers_to_place(Team team, const World& world, const Field& field,
                                  const std::vector<RobotId>& cannot_return) {
    std::vector<int> numbers;
    for (const RobotState& robot : world.robots) {
        if (robot.id.team == team) numbers.push_back(robot.id.number);
    }
    for (RobotId id{team, 0}; id.number < field.robots_per_team && std::ssize(numbers) < field.robots_per_team;
         ++id.number) {
        if (std::ranges::count(cannot_return, id) == 0 && world.find(id) == nullptr) numbers.push_back(id.number);
    }
    std::ranges::sort(numbers);
    return numbers;
}

World placed_world(const RefereeState& referee) {
    World placed{.ball = BallState{referee.call->ball}};
    for (const SeenRobot& robot : referee.line_up.robots) {
        if (!referee.line_up.benched[robot.id]) placed.robots.push_back({{robot.pose}, robot.id});
    }
    return placed;
}

bool restarts_with_ball_displaced(const RefereeState& referee, const World& world) {
    constexpr double knocked = 0.02;  // m
    const bool restarts = !referee.outside && !referee.line_up.robots.empty() && referee.since_restart == Seconds(0);
    return restarts && world.ball && distance(world.ball->position, referee.call->ball) > knocked;
}

}  // namespace mirobridge
