#include "core/loop/ball_drill_run.hpp"

#include "core/error.hpp"

namespace mirobridge {

BallDrillRun::BallDrillRun(const Setup& setup, Arena& arena, Team team, const std::vector<int>& numbers,
                           std::uint64_t seed)
    : arena_(arena), team_(team), numbers_(numbers), drill_(numbers, seed), loop_(setup, arena, {}) {
    loop_.apply(input::SetStrategy{.team = team, .strategy = &drill_});
}

void BallDrillRun::act() {
    if (saw_picture_ && !std::exchange(has_armed_, true)) loop_.apply(input::Arm{});
    if (loop_.arming().state() == Arming::State::faulted) throw Error(loop_.arming().cause());
    if (has_armed_ && !loop_.arming().armed()) {
        const std::vector<std::string> refusals = take_warnings();
        throw Error(refusals.empty() ? "the robots cannot be armed" : refusals.back());
    }
    if (const auto stopped = loop_.supervisor().stopped(); !stopped.empty()) throw Error(stopped.begin()->second);
    if (saw_picture_) check_field();
    loop_.act();
    if (saw_picture_) log_.add(loop_.observation(), loop_.commands());
}

void BallDrillRun::check_field() {
    const World& world = loop_.world();
    const bool has_robot = std::ranges::any_of(numbers_, [&](int number) {
        return world.find({team_, number}) != nullptr;
    });
    if (world.ball && has_robot) complete_at_ = world.time;
    if (world.time - complete_at_ < Seconds(3)) return;
    throw Error(has_robot ? "the ball is not seen; put it on the field, in the open"
                          : "no calibrated robot is seen; put one on the field");
}

bool BallDrillRun::is_finished() const {
    return drill_.is_finished() || loop_.world().time > BallDrill::longest;
}

std::string BallDrillRun::progress() const {
    return "strikes: " + std::to_string(drill_.strikes()) + ", pushes: " + std::to_string(drill_.pushes());
}

std::vector<std::string> BallDrillRun::take_warnings() {
    std::vector<std::string> warnings;
    for (Notice& notice : loop_.take_notices()) {
        if (notice.level != Notice::Level::news) warnings.push_back(std::move(notice.text));
    }
    return warnings;
}

}  // namespace mirobridge
