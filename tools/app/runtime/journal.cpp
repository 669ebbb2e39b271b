#include "tools/app/runtime/journal.hpp"

namespace mirobridge::runtime {
namespace {

input::Enter entering(Mode mode, const Arena& arena) {
    input::Enter enter{.mode = mode, .ball_is_real = arena.ball_is_real(), .dry_run = arena.is_dry_run()};
    for (const Team team : both_teams) {
        for (RobotId id{team, 0}; id.number < max_robots_per_team; ++id.number) {
            if (arena.is_real(id)) enter.real_robots.push_back(id);
        }
    }
    return enter;
}

}  // namespace

Journal::Journal(const Setup& setup, Mode mode, Arena& arena) : loop_(setup, arena, {}) {
    note(entering(mode, arena));
    note(setup.rules);
}

bool Journal::sense(const Report& report) {
    sensed_ = true;
    cycle_.ticked = true;
    cycle_.faults = report.faults;
    cycle_.saw_picture = loop_.sense(report);
    if (cycle_.saw_picture) cycle_.observation = *report.observation;
    return cycle_.saw_picture;
}

void Journal::act() {
    loop_.act();
    sensed_ = false;
    cycle_.commands = loop_.commands();
}

void Journal::switch_to(Mode mode, Arena& arena) {
    loop_.switch_to(arena);
    note(entering(mode, arena));
}

void Journal::arm() {
    loop_.arm();
    note(input::Arm{loop_.arming().armed()});
}

void Journal::stop() {
    loop_.stop();
    note(input::Stop{});
}

void Journal::fault(const std::string& cause) {
    loop_.fault(cause);
    note(input::Fault{cause});
}

void Journal::rule(const Ruling& ruling) {
    loop_.rule(ruling);
    note(ruling);
}

void Journal::set_rules(const Rules& rules) {
    loop_.set_rules(rules);
    note(rules);
}

void Journal::place(const World& world) {
    loop_.place(world);
    note(input::Place{world});
}

void Journal::set_hand(const std::optional<Hand>& hand) {
    if (hand == loop_.hand()) return;
    loop_.set_hand(hand);
    note(input::SetHand{hand});
}

void Journal::cast(const input::Cast& cast, Strategy* strategy) {
    if (cast.kind == input::Cast::Kind::outside) {
        strategy = &witnesses_[cast.team].emplace(*strategy, cycle_.answers[cast.team]);
    }
    loop_.set_strategy(cast.team, strategy);
    note(cast);
}

void Journal::begin_next_cycle() {
    cycle_.before.clear();
    cycle_.before.swap(after_acting_);
    cycle_.ticked = cycle_.saw_picture = false;
    cycle_.faults.clear();
    cycle_.during.clear();
    for (const Team team : both_teams) cycle_.answers[team] = {};
    cycle_.commands.clear();
    cycle_.radio.clear();
    cycle_.requests.clear();
    cycle_.notices.clear();
}

void Journal::note(Input input) {
    (sensed_ ? cycle_.during : cycle_.ticked ? after_acting_ : cycle_.before).push_back(std::move(input));
}

}  // namespace mirobridge::runtime
