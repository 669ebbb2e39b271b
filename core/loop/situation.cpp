#include "core/loop/situation.hpp"

namespace mirobridge {

void describe(const World& world, Team team, Side side, Situation& situation) {
    const double sign = forward(side);
    situation.time = world.time;
    situation.ball.reset();
    if (world.ball) situation.ball = side == Side::left ? *world.ball : turned_about_centre(*world.ball);
    situation.players.clear();
    situation.opponents.clear();
    for (const RobotState& robot : world.robots) {
        const Pose pose = side == Side::left ? robot.pose : turned_about_centre(robot.pose);
        if (robot.id.team == team) {
            situation.players.push_back(
                {{pose, robot.velocity * sign, robot.spin}, robot.id.number, {}, robot.unseen_for});
            if (!world.readings.empty()) situation.players.back().readings = world.readings_of(robot.id);
        } else {
            situation.opponents.push_back(
                {robot.id.number, pose.position, robot.velocity * sign, pose.heading, robot.unseen_for});
        }
    }
    for (const UnidentifiedRobot& robot : world.unidentified) {
        situation.opponents.push_back(
            {max_robots_per_team + robot.number, robot.position * sign, robot.velocity * sign});
    }
}

}  // namespace mirobridge
