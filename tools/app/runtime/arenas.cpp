#include "tools/app/runtime/arenas.hpp"

namespace mirobridge::runtime {
namespace {

std::vector<RobotId> real_in_mixed(const config::Lab& lab, const TeamLink& link) {
    std::vector<RobotId> robots;
    for (const int number : lab.real_in_mixed) robots.push_back({lab.team, number});
    for (const Hookup& robot : link.robots) {
        if (lab.real_in_mixed.empty()) robots.push_back(robot.id);
    }
    return robots;
}

}  // namespace

Arenas::Arenas(const config::Lab& lab, const Roster& roster, std::uint64_t seed)
    : lab_(&lab), roster_(&roster), seed_(seed), sim_(roster.setup, seed) {
    if (lab.network.simulator == config::NetworkSettings::Simulator::firasim) {
        firasim_.emplace(roster.setup, lab.network.firasim, lab.network.reach);
    }
}

void Arenas::open_hardware(bool wait_for_radio, std::vector<Notice>& notices) {
    real_.emplace(*lab_, *roster_, wait_for_radio);
    mixed_.emplace(roster_->setup, seed_, *real_, real_in_mixed(*lab_, roster_->links.front()));
    PerTeam<bool> driven;
    for (const TeamLink& link : roster_->links) {
        driven[link.settings.team] = true;
        for (const int number : link.unpaired) {
            notices.push_back(
                {Notice::Level::warning,
                 name(RobotId{link.settings.team, number}) +
                     " has no radio address, so it is not driven; run `calibrate motors`, or add it to the roster"});
        }
    }
    shadow_.emplace(roster_->setup, driven);
}

Arena& Arenas::operator[](Mode mode) {
    if (mode == Mode::sim && firasim_) return *firasim_;
    if (mode == Mode::sim) return sim_;
    if (mode == Mode::real) return *real_;
    return *mixed_;
}

std::optional<std::string> Arenas::failure(Mode mode) const {
    if (mode != Mode::sim) return real_->camera_failure();
    return firasim_ ? firasim_->failure() : std::nullopt;
}

}  // namespace mirobridge::runtime
