#include "core/referee/kick_off.hpp"

namespace mirobridge {

Pose kick_off_pose(const Field& field, int number, bool kicks_off) {
    if (number == 0) return {{field.robot_size - field.half_length(), 0}, Angle::from_degrees(90)};
    const double outside_circle = -field.centre_circle_radius - field.robot_size;
    if (number == field.robots_per_team - 1) return {{kicks_off ? -2 * field.robot_size : outside_circle, 0}, {}};

    // The rest stand in columns of four, left and right in turn.
    const int place = (number - 1) % 4;
    const int column = (number - 1) / 4;
    const int lane = place / 2;
    const int last_column = std::max(1, (field.robots_per_team - 3) / 4);
    const double x = -field.half_length() * (0.6 - std::min(0.16, 0.5 / last_column) * column);
    const double y = field.half_width() * (0.35 + 0.35 * lane);
    return {{x, place % 2 == 0 ? y : -y}, {}};
}

World kick_off_world(const Field& field, Side blue_side, Team kicking) {
    World world{.ball = BallState{}};
    for (const Team team : both_teams) {
        const bool on_the_left = (team == Team::blue) == (blue_side == Side::left);
        for (int number = 0; number < field.robots_per_team; ++number) {
            const Pose pose = kick_off_pose(field, number, team == kicking);
            world.robots.push_back({{on_the_left ? pose : turned_about_centre(pose)}, {team, number}});
        }
    }
    return world;
}

}  // namespace mirobridge
