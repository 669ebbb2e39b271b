#include "tools/app/league/client_numbers.hpp"

#include <algorithm>

namespace mirobridge::league {

ClientNumbers::ClientNumbers(int robots_per_team) {
    for (const Team team : both_teams) tops_[team].resize(static_cast<std::size_t>(robots_per_team));
}

std::vector<RobotId> ClientNumbers::update(const World& world) {
    const auto is_numbered = [this](const RobotState& robot) {
        return std::ranges::count(tops_[robot.id.team], robot.id.number) > 0;
    };
    if (std::ranges::all_of(world.robots, is_numbered)) return {};
    const ClientNumbers before = *this;
    // The world is sorted, so those that keep their numbers come first.
    for (const RobotState& robot : world.robots) admit(robot.id, world);
    std::vector<RobotId> changed;
    for (const RobotState& robot : world.robots) {
        const std::optional<RobotId> now = name_for(robot.id);
        if (now && now != robot.id && now != before.name_for(robot.id)) changed.push_back(robot.id);
    }
    return changed;
}

void ClientNumbers::admit(RobotId robot, const World& world) {
    std::vector<std::optional<int>>& tops = tops_[robot.team];
    const auto size = std::ssize(tops);
    if (robot.number < size) tops[static_cast<std::size_t>(robot.number)] = robot.number;
    if (std::ranges::count(tops, robot.number) > 0) return;

    const auto unused = std::ranges::find_if(tops, std::logical_not());
    if (unused == tops.end()) {
        const auto has_left = [&](std::optional<int> top) { return world.find({robot.team, *top}) == nullptr; };
        if (const auto left = std::ranges::find_if(tops, has_left); left != tops.end()) *left = robot.number;
        return;
    }
    // While the team gathers, the numbers do not depend on who was seen first.
    *unused = robot.number;
    for (auto one = tops.begin(); one != tops.end(); ++one) {
        for (auto later = one + 1; later != tops.end(); ++later) {
            if (*later >= size && *one > *later) std::iter_swap(one, later);
        }
    }
}

std::optional<RobotId> ClientNumbers::robot_for(RobotId id) const {
    if (id.number >= std::ssize(tops_[id.team])) return std::nullopt;
    return RobotId{id.team, tops_[id.team][static_cast<std::size_t>(id.number)].value_or(id.number)};
}

std::optional<RobotId> ClientNumbers::name_for(RobotId robot) const {
    for (RobotId id{robot.team, 0}; id.number < std::ssize(tops_[id.team]); ++id.number) {
        if (robot_for(id) == robot) return id;
    }
    return std::nullopt;
}

}  // namespace mirobridge::league
