#include "core/strategy/default_team.hpp"

#include "core/strategy/actions.hpp"
#include "core/strategy/roles.hpp"

namespace mirobridge {

Orders DefaultTeam::decide(const Situation& situation) {
    Orders orders{};
    if (!situation.ball || situation.players.empty()) return orders;
    // A robot on its own has a better chance in attack.
    std::optional<int> keeper;
    if (situation.players.size() > 1) keeper = situation.players.front().number;
    choose_attacker(situation, keeper);

    int defenders = 0;
    for (const Player& player : situation.players) {
        WheelSpeeds wanted;
        if (player.number == keeper) {
            wanted = keep_goal(situation, player);
        } else if (player.number == attacker_) {
            wanted = attack(situation, player);
        } else {
            wanted = defend(situation, player, defenders++);
        }
        orders[player.number] = unjammed(player, wanted, situation.time);
    }
    return orders;
}

void DefaultTeam::world_jumped() {
    attacker_.reset();
    jams_ = {};
}

void DefaultTeam::choose_attacker(const Situation& situation, std::optional<int> keeper) {
    constexpr double incumbents_lead = 0.15;  // s
    const std::optional<int> incumbent = attacker_;
    double soonest = 1e9;
    for (const Player& player : situation.players) {
        const double time = time_to_attack(situation, player) - (player.number == incumbent ? incumbents_lead : 0);
        if (player.number == keeper || time >= soonest) continue;
        soonest = time;
        attacker_ = player.number;
    }
}

WheelSpeeds DefaultTeam::unjammed(const Player& player, WheelSpeeds wanted, Seconds now) {
    constexpr Seconds patience{0.9};
    constexpr Seconds backing_time{0.3};
    Jam& jam = jams_[player.number];
    if (now < jam.backing_until) return move(player, 0.4 * jam.direction, 3);
    const bool trying = std::max(std::abs(wanted.left), std::abs(wanted.right)) > 0.1;
    if (!trying || distance(player.pose.position, jam.place) > 0.025) {
        jam = {.place = player.pose.position, .since = now, .direction = jam.direction};
    } else if (now - jam.since > patience) {
        const double speed = wanted.left + wanted.right;
        // One that was only trying to turn takes each way out in turn.
        jam.direction = std::copysign(1.0, std::abs(speed) > 0.1 ? -speed : -jam.direction);
        jam.since = jam.backing_until = now + backing_time;
    }
    return wanted;
}

}  // namespace mirobridge
