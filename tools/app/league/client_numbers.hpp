#pragma once

#include <optional>
#include <vector>

#include "core/world/world.hpp"

namespace mirobridge::league {

/// Clients number a team from 0 to its size less one, whatever tops its robots wear. A robot whose top has such a
/// number keeps it. The others take the free numbers in rising order, and a substitute that of the robot which left.
class ClientNumbers {
public:
    explicit ClientNumbers(int robots_per_team);

    /// Numbers the robots of `world` that have no number. Returns those for which it has changed.
    std::vector<RobotId> update(const World& world);

    /// The robot that clients mean by `id`. None beyond the team's size.
    std::optional<RobotId> robot_for(RobotId id) const;
    /// What clients call `robot`. None if the team is full without it.
    std::optional<RobotId> name_for(RobotId robot) const;

private:
    void admit(RobotId robot, const World& world);

    PerTeam<std::vector<std::optional<int>>> tops_;  ///< by client number; none until a robot has had it
};

}  // namespace mirobridge::league
