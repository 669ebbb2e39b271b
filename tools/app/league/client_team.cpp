#include "tools/app/league/client_team.hpp"

namespace mirobridge::league {

bool ClientTeam::take(const Incoming& incoming, Seconds now, const RefereeState& referee) {
    now_ = now;
    for (const Incoming::Wheels& wheels : incoming.wheels) {
        if (wheels.id.team == team_) latest_[wheels.id.number] = {wheels, now};
    }
    // Clients answer every call with a placement, "game on" too.
    if (referee.phase != Phase::placing) {
        wishes_ = {};
        return false;
    }
    const Places before = wishes_;
    for (const SeenRobot& robot : incoming.wishes) {
        if (robot.id.team != team_) continue;
        wishes_[robot.id.number] = referee.side_of(team_) == Side::left ? robot.pose : turned_about_centre(robot.pose);
    }
    return wishes_ != before;
}

Orders ClientTeam::decide(const Situation& situation) {
    Orders orders{};
    for (const Player& player : situation.players) {
        const Latest& latest = latest_[player.number];
        if (!is_fresh(latest)) continue;
        const WheelSpeeds speeds = latest.wheels.speeds;
        orders[player.number] = latest.wheels.in_simurosot_units
                                    ? commanded_speeds(speeds, simurosot::League::eleven_a_side, scale_, player.limits)
                                    : speeds;
    }
    return orders;
}

bool ClientTeam::is_heard() const {
    return std::ranges::any_of(latest_, [this](const Latest& latest) { return is_fresh(latest); });
}

bool ClientTeam::is_idle() const {
    return std::ranges::all_of(
        latest_, [this](const Latest& latest) { return !is_fresh(latest) || latest.wheels.speeds == WheelSpeeds{}; });
}

}  // namespace mirobridge::league
