#include "tools/sdk/kit/simurosot/old_strategy.hpp"

#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <string>
#include <utility>

#include "tools/sdk/kit/simurosot/bridge.h"

double mirobridge_game_seconds = 0;

// Old sources read members that they never set. Zeroes make that harmless, and the same in every match.
void* operator new(std::size_t size) {
    if (void* memory = std::calloc(1, size + 1)) return memory;
    throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

namespace mirobridge::simurosot {
namespace {

sigjmp_buf start_of_cycle;

}  // namespace

Settings settings_from(int argc, char** argv) {
    const std::vector<std::string> words(argv, argv + argc);
    Settings settings;
    if (words.size() > 3) settings = {{std::stod(words[1]), std::stod(words[2])}, std::stod(words[3])};
    if (words.size() > 4) settings.side = words[4] == name(Side::left) ? Side::left : Side::right;
    return settings;
}

OldStrategy::OldStrategy(const Settings& settings, Side side, League league)
    : scale_(settings.scale), side_(side), league_(league), cadence_(settings.rate) {}

Orders OldStrategy::decide(const Situation& situation) {
    remember(situation);
    mirobridge_game_seconds = situation.time.count();
    if (cadence_.is_due(situation.time)) try_cycle(situation);
    Orders orders{};
    for (const Player& player : situation.players) {
        orders[player.number] = commanded_speeds(commands_[player.number], league_, scale_, player.limits);
    }
    return orders;
}

/// Whole pixels are often equal, and these sources divide by their differences. That costs one cycle, not the match.
void OldStrategy::try_cycle(const Situation& situation) {
    if (sigsetjmp(start_of_cycle, 1) == 0) {
        std::signal(SIGFPE, [](int /*signal*/) { siglongjmp(start_of_cycle, 1); });
        commands_ = cycle(situation, *scene_);
        failed_cycles_ = 0;
    } else {
        constexpr int most_bridged = 3;
        if (++failed_cycles_ > most_bridged) commands_ = {};
        if (!std::exchange(told_of_division_, true)) {
            std::fputs(
                "warning: the strategy divided by zero; such cycles are skipped, and its robots stop if it goes on\n",
                stderr);
        }
    }
    std::signal(SIGFPE, SIG_DFL);
}

void OldStrategy::remember(const Situation& situation) {
    if (!scene_) {
        const Pose behind_own_goal{{-situation.field.half_length() - 2 * situation.field.goal.depth, 0}};
        scene_ = ServerState{};
        scene_->home.fill(shown(behind_own_goal));
        scene_->opponents.fill(shown(turned_about_centre(behind_own_goal)));
    }
    if (situation.ball) scene_->ball = shown({situation.ball->position}).position;
    for (const Player& player : situation.players) scene_->home[player.number] = shown(player.pose);

    // Unidentified robots come last, and take the numbers that the taught ones leave.
    std::array<bool, max_robots_per_team> taken{};
    for (const Opponent& opponent : situation.opponents) {
        const auto first_free = std::ranges::find(taken, false) - taken.begin();
        const auto number = opponent.number < max_robots_per_team ? opponent.number : first_free;
        if (number == max_robots_per_team) break;
        taken[number] = true;
        scene_->opponents[number] = shown({opponent.position, opponent.heading.value_or(Angle::of(opponent.velocity))});
    }
}

}  // namespace mirobridge::simurosot
