// The program around a SimuroSot 5-a-side team's Create, Strategy and Destroy.
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <mirobridge.hpp>
#include <utility>

#include "tools/sdk/kit/simurosot/old_strategy.hpp"

// Each team declares these itself, under names of its own, so only the layout has to agree.
namespace five_a_side {

struct Point {
    double x, y, z;
};
struct Robot {
    Point position;
    double rotation, left, right;
};
struct Opponent {
    Point position;
    double rotation;
};
struct Bounds {
    long left, right, top, bottom;
};
struct Environment {
    std::array<Robot, 5> home;
    std::array<Opponent, 5> opponents;
    Point ball, last_ball, predicted_ball;
    Bounds field, goal;
    long game_state;
    long whose_ball;
    void* user_data;
};

extern "C" [[gnu::weak]] void Create(Environment*);
extern "C" void Strategy(Environment*);
extern "C" [[gnu::weak]] void Destroy(Environment*);
/// There only for a source of the later simulator: see run_strategy_glue.h.
extern "C" [[gnu::weak]] void mirobridge_in_centimetres();

}  // namespace five_a_side

namespace mirobridge::simurosot {
namespace {

constexpr Vec2 least_inches{6.8118, 6.3730};
constexpr Vec2 most_inches{93.4259, 77.2392};
constexpr Vec2 centimetres{220, 180};
/// How long `gameState` tells of a restart. Strategies take 0 for open play.
constexpr Seconds restart_length{1};

bool is_later_simulator() {
    return five_a_side::mirobridge_in_centimetres != nullptr;
}

five_a_side::Point in_their_units(const Field& field, Vec2 point) {
    const Vec2 least = is_later_simulator() ? Vec2{} : least_inches;
    const Vec2 size = is_later_simulator() ? centimetres : most_inches - least_inches;
    return {least.x + (point.x / field.length + 0.5) * size.x, least.y + (point.y / field.width + 0.5) * size.y, 0};
}

long game_state_of(RestartKind kind) {
    switch (kind) {
        case RestartKind::free_ball: return 1;
        case RestartKind::kick_off: return 2;
        case RestartKind::penalty: return 3;
        case RestartKind::free_kick: return 4;
        case RestartKind::goal_kick: return 5;
    }
    return 0;
}

class Five final : public OldStrategy {
public:
    Five(const Settings& settings, Side side)
        : OldStrategy(settings, side, League::five_a_side), is_blue_(side == Side::right) {
        if (!is_later_simulator()) return;
        environment_.field = {0, 220, 180, 0};
        environment_.goal = {-15, 235, 110, 70};
    }
    Five(const Five&) = delete;
    Five& operator=(const Five&) = delete;
    ~Five() override {
        if (created_ && five_a_side::Destroy != nullptr) five_a_side::Destroy(&environment_);
    }

    void world_jumped() override { jumped_ = true; }

private:
    Commands cycle(const Situation& situation, const ServerState& scene) override {
        show(situation.field, scene);
        show(situation.game);
        if (!std::exchange(created_, true) && five_a_side::Create != nullptr) five_a_side::Create(&environment_);
        five_a_side::Strategy(&environment_);
        Commands commands{};
        for (std::size_t number = 0; number < environment_.home.size(); ++number) {
            commands[number] = {environment_.home[number].left, environment_.home[number].right};
        }
        return commands;
    }

    void show(const Field& field, const ServerState& scene) {
        for (std::size_t number = 0; number < environment_.home.size(); ++number) {
            environment_.home[number].position = in_their_units(field, scene.home[number].position);
            environment_.home[number].rotation = scene.home[number].heading.degrees();
            environment_.opponents[number] = {in_their_units(field, scene.opponents[number].position),
                                              scene.opponents[number].heading.degrees()};
        }
        const five_a_side::Point ball = in_their_units(field, scene.ball);
        const five_a_side::Point last = std::exchange(jumped_, false) ? ball : environment_.ball;
        environment_.ball = ball;
        environment_.last_ball = last;
        environment_.predicted_ball = {2 * ball.x - last.x, 2 * ball.y - last.y, 0};
    }

    void show(const GameState& game) {
        const bool restarting = !is_later_simulator() && game.restart && game.since_restart < restart_length;
        environment_.game_state = restarting ? game_state_of(game.restart->kind) : 0;
        environment_.whose_ball = 0;
        if (restarting && game.restart->kind != RestartKind::free_ball) {
            environment_.whose_ball = game.restart->ours == is_blue_ ? 1 : 2;
        }
    }

    bool is_blue_;  ///< in SimuroSot, blue defends the right
    bool created_ = false;
    bool jumped_ = true;
    five_a_side::Environment environment_{.field = {7, 93, 77, 6}, .goal = {3, 97, 50, 34}};
};

/// Plays some seconds at the right-hand goal with ideal robots, and says whether the rearmost leaves for the other.
bool abandons_the_right(const Settings& settings) {
    constexpr Seconds step{1.0 / 60};
    Situation situation{.field = {.length = 2.2, .width = 1.8}, .ball = BallState{}};
    for (const Vec2 place : {Vec2{-1.05, 0}, {-0.7, 0.45}, {-0.7, -0.45}, {-0.3, 0.45}, {-0.3, -0.45}}) {
        const int number = static_cast<int>(situation.players.size());
        situation.players.push_back({{.pose = {place, Angle::from_degrees(number == 0 ? 90 : 0)}}, number});
        situation.opponents.push_back({number, -place, {}, Angle::half_turn()});
    }
    Five& strategy = *new Five(settings, Side::right);
    for (; situation.time < Seconds(8); situation.time += step) {
        const Orders orders = strategy.decide(situation);
        for (Player& player : situation.players) {
            const auto [left, right] = orders[player.number];
            if (!std::isfinite(left + right)) continue;
            const Vec2 moved = player.pose.to_field({(left + right) / 2 * step.count(), 0});
            player.pose = {
                clamp_to_field(situation.field, moved, 0.04),
                player.pose.heading + Angle::from_radians((right - left) / player.limits.track * step.count())};
        }
    }
    return std::ranges::none_of(situation.players, [](const Player& player) { return player.pose.position.x < -0.8; });
}

/// A source does not say which goal it was written to defend, so a copy of the process tries it out.
Side side_written_for(const Settings& settings) {
    constexpr int left_status = 76;
    std::fflush(nullptr);
    const pid_t copy = ::fork();
    if (copy == 0) {
        ::dup2(::open("/dev/null", O_WRONLY), STDOUT_FILENO);
        ::alarm(10);
        std::_Exit(abandons_the_right(settings) ? left_status : 0);
    }
    int status = 0;
    ::waitpid(copy, &status, 0);
    return WIFEXITED(status) && WEXITSTATUS(status) == left_status ? Side::left : Side::right;
}

}  // namespace
}  // namespace mirobridge::simurosot

int main(int argc, char** argv) {
    using namespace mirobridge;
    const simurosot::Settings settings = simurosot::settings_from(argc, argv);
    simurosot::Five strategy(settings, settings.side ? *settings.side : simurosot::side_written_for(settings));
    return play(strategy);
}
