#include <gtest/gtest.h>

#include "config/built_in_strategies.hpp"
#include "config/field_file.hpp"
#include "config/rules_file.hpp"
#include "core/loop/loop.hpp"
#include "core/referee/kick_off.hpp"
#include "core/referee/line_up.hpp"
#include "sim/game.hpp"
#include "sim/mixed_arena.hpp"
#include "sim/sim_arena.hpp"
#include "tests/lab/direct_lab.hpp"

namespace mirobridge {
namespace {

using enum Team;
using enum RestartKind;
using Kind = Ruling::Kind;

/// Blue, on the left, takes the restart.
LineUp line_up_for(const Field& field, RestartKind kind, Vec2 ball, const Places& wishes = {}) {
    RefereeState state{.call = Call{.kind = kind, .ball = ball}};
    if (kind != free_ball) state.call->team = blue;
    Squad squad{.wishes = wishes};
    for (int number = 0; number < field.robots_per_team; ++number) squad.numbers.push_back(number);
    return line_up(field, {}, state, {squad, squad});
}

void expect_lawful(const Field& field, RestartKind kind, Vec2 ball, const LineUp& line_up) {
    const auto count = [&](Team team, const std::function<bool(Vec2)>& where) {
        return std::ranges::count_if(line_up.robots, [&](const SeenRobot& robot) {
            return robot.id.team == team && where(robot.pose.position);
        });
    };
    const int all = field.robots_per_team;
    const double size = field.robot_size;
    for (const SeenRobot& robot : line_up.robots) {
        const Vec2 place = robot.pose.position;
        const auto on_top = [&](Vec2 other) { return distance(place, other) < 0.106; };
        EXPECT_EQ(count(blue, on_top) + count(yellow, on_top), 1);
        EXPECT_GT(distance(place, ball), 0.074);
        EXPECT_TRUE(distance_to_edge(field, place) > 0.037 || std::abs(place.y) < field.goal.width / 2);
    }
    for (const auto& [team, side] : {std::pair{blue, Side::left}, {yellow, Side::right}}) {
        EXPECT_LE(count(team, [&, end = side](Vec2 place) { return in_goal_area(field, end, place); }), 1);
        EXPECT_LE(count(team, [&, end = side](Vec2 place) { return in_either_area(field, end, place); }), 4);
    }
    if (kind == kick_off) {
        EXPECT_EQ(count(yellow, [&](Vec2 place) { return place.x > 0 && length(place) > field.centre_circle_radius; }),
                  all);
        EXPECT_GE(count(blue, [](Vec2 place) { return place.x < 0; }), all - 1);
    } else if (kind == penalty) {
        EXPECT_EQ(count(yellow, [&](Vec2 place) { return std::abs(place.x - field.half_length()) < 0.054; }), 1);
        EXPECT_EQ(count(blue, [&](Vec2 place) { return place.x > 0 && place.x < ball.x; }), 1);
        for (const Team team : both_teams) EXPECT_EQ(count(team, [](Vec2 place) { return place.x < 0; }), all - 1);
    } else if (kind == free_kick) {
        EXPECT_EQ(count(yellow, [&](Vec2 place) { return in_either_area(field, Side::right, place, 0.72 * size); }),
                  all);
    } else if (kind == goal_kick) {
        EXPECT_EQ(count(yellow, [](Vec2 place) { return place.x > 0; }), all);
    } else {
        for (const auto& [team, way] : {std::pair{blue, -1}, {yellow, 1}}) {
            const Vec2 facing = ball + Vec2{way * field.free_ball_distance, 0};
            EXPECT_EQ(count(team, [&](Vec2 place) { return distance(place, facing) < 0.02; }), 1);
            const auto in_quarter = [&](Vec2 place) {
                return place.x * ball.x > 0 && place.y * ball.y > 0 && !in_goal_area(field, side_of(place), place);
            };
            EXPECT_EQ(count(team, in_quarter), 1);
        }
    }
}

TEST(LineUp, IsLawfulOnEveryFieldWhateverTheStrategiesWish) {
    Random random(1);
    for (const char* preset : {"mirosot-small", "mirosot-middle", "mirosot-large", "simurosot-11"}) {
        const Field field = config::load_field(preset);
        const auto anywhere = [&] {
            return Vec2{random.within(0.55 * field.length), random.within(0.55 * field.width)};
        };
        for (int trial = 0; trial < 100; ++trial) {
            const auto kind = static_cast<RestartKind>(trial % 5);
            Places wishes;
            for (std::optional<Pose>& wish : wishes) {
                if (trial >= 10) wish = Pose{random.chance(0.1) ? Vec2{std::nan(""), 0} : anywhere()};
            }
            const Vec2 ball = ball_place(field, {}, kind, Side::left, anywhere());
            SCOPED_TRACE(testing::Message() << preset << ", " << name(kind) << ", trial " << trial);
            expect_lawful(field, kind, ball, line_up_for(field, kind, ball, wishes));
        }
    }
}

TEST(LineUp, ThirtyASideStandApartAtEveryRestart) {
    const Field field{.robots_per_team = 30, .length = 4.7, .width = 4.1};
    const auto expect_apart = [&](const auto& robots) {
        ASSERT_EQ(robots.size(), 60);
        for (auto one = robots.begin(); one != robots.end(); ++one) {
            for (auto earlier = robots.begin(); earlier != one; ++earlier)
                ASSERT_GT(distance(one->pose.position, earlier->pose.position), field.robot_size) << name(one->id);
        }
    };
    expect_apart(kick_off_world(field, Side::left, blue).robots);
    for (int number = 0; number < 5; ++number) {
        const auto kind = static_cast<RestartKind>(number);
        SCOPED_TRACE(name(kind));
        expect_apart(line_up_for(field, kind, ball_place(field, {}, kind, Side::left, {1, 1}), {}).robots);
    }
}

TEST(LineUp, ALawfulWishIsKeptAndTurnedRoundForTheTeamOnTheRight) {
    const Places wishes{Pose{{-0.3, 0.4}}, Pose{{-0.7, 0.1}}, Pose{{-0.15, 0}}};
    const LineUp places = line_up_for({}, kick_off, {}, wishes);
    EXPECT_EQ(places.find({blue, 1})->position, (Vec2{-0.7, 0.1}));
    EXPECT_EQ(places.find({blue, 2})->position, (Vec2{-0.15, 0}));
    EXPECT_EQ(places.find({yellow, 0})->position, (Vec2{0.3, -0.4}));
    EXPECT_GT(places.find({yellow, 2})->position.x, 0.2) << "only the team that kicks off may enter the circle";
}

TEST(LineUp, TheKeeperStaysInGoalAndTheRobotNearestTheBallTakesTheRestart) {
    const Pose near{{-0.3, 0.3}};
    const Pose far{{-0.4, -0.3}};
    for (const std::optional<Pose>& keeper : {std::optional(Pose{{-0.68, 0}}), {Pose{{-0.74, 0.3}}}, {}}) {
        const LineUp at_kick_off = line_up_for({}, kick_off, {}, {keeper, near, far});
        EXPECT_TRUE(in_goal_area({}, Side::left, at_kick_off.find({blue, 0})->position));
        EXPECT_EQ(*at_kick_off.find({blue, 1}), near);
        EXPECT_EQ(*at_kick_off.find({blue, 2}), far);

        const LineUp at_penalty = line_up_for({}, penalty, {0.375, 0}, {keeper, near, far});
        EXPECT_TRUE(in_goal_area({}, Side::left, at_penalty.find({blue, 0})->position));
        EXPECT_GT(at_penalty.find({blue, 1})->position.x, 0);
        EXPECT_EQ(*at_penalty.find({blue, 2}), far);
    }
}

TEST(LineUp, AtAVsssGoalKickTheBallIsOnTheKeepersSideAndOpponentsMayComeNear) {
    const Rules rules = config::load_rules("vsss");
    const RefereeState state{
        .call =
            Call{.kind = goal_kick, .team = yellow, .ball = ball_place({}, rules, goal_kick, Side::right, {0.7, 0.1})}};
    EXPECT_LT(distance(state.call->ball, {0.6, 0.3535}), 0.001);
    // VSSReferee's own places, as for a team that attacks +x.
    const Squad kicking{{0, 1, 2}, {Pose{{-0.675, 0.27}}, Pose{{-0.45, 0.32}}, Pose{{-0.3, -0.47}}}};
    const Squad waiting{{0, 1, 2}, {Pose{{-0.675, 0}}, Pose{{0.225, 0.1}}, Pose{{0.15, -0.32}}}};
    const LineUp places = line_up({}, rules, state, {waiting, kicking});
    EXPECT_LT(distance(places.ball.value(), {0.6, -0.3535}), 0.001);
    EXPECT_TRUE(places.refusals.empty());
}

/// Stands still, but lines up; and remembers what it was told.
class Listener final : public Strategy {
public:
    Orders decide(const Situation& situation) override {
        last = situation;
        return {};
    }
    Places places_for(const Situation& /*situation*/, const Restart& /*restart*/) override { return wishes; }
    std::vector<Drawing> drawings() const override { return {{.at = {0.1, 0.2}}}; }

    Places wishes;
    Situation last;
};

void cycle_until(Loop& loop, double limit, const std::function<bool()>& done) {
    for (const Seconds end = loop.world().time + Seconds(limit); loop.world().time < end && !done();) {
        loop.sense();
        loop.act();
    }
}

double worst_miss(const World& world, const LineUp& line_up) {
    double worst = 0;
    for (const RobotState& robot : world.robots) {
        worst = std::max(worst, distance(robot.pose.position, line_up.find(robot.id)->position));
    }
    return worst;
}

TEST(Match, AStrategyIsToldTheGameFromItsOwnSideInBothHalves) {
    const mirobridge::Setup setup{.rules = {.half = Seconds(2)}};
    sim::SimArena arena(setup, 1);
    Listener strategy;
    strategy.wishes[1] = Pose{{-0.3, 0.4}};
    Loop loop(setup, arena, {&strategy, nullptr});
    loop.rule({Kind::start_match, blue});
    loop.rule({Kind::goal, yellow});
    cycle_until(loop, 3, [] { return false; });
    EXPECT_EQ(loop.referee().period, Period::second_half);
    EXPECT_LT(distance(arena.truth().find({blue, 1})->pose.position, {0.3, -0.4}), 0.002);
    EXPECT_LT(distance(strategy.last.players.at(1).pose.position, {-0.3, 0.4}), 0.005);
    EXPECT_EQ(loop.drawings(blue).at(0).at, (Vec2{-0.1, -0.2}));
    const GameState& game = strategy.last.game;
    EXPECT_EQ(game.goals_against, 1);
    EXPECT_FALSE(game.restart->ours);
    EXPECT_NEAR(game.time_left->count(), 1, 0.2);
    EXPECT_EQ(game.defenders.goal_area, 1);
}

TEST(Match, APlaceThatIsReplacedIsReportedOnceWithItsRule) {
    sim::SimArena arena({}, 1);
    Listener strategy;
    strategy.wishes = {Pose{{-0.68, 0}}, Pose{{0.3, 0.4}}, Pose{{-0.3, 0}}};
    Loop loop({}, arena, {&strategy, nullptr});
    for (int again = 0; again < 2; ++again) {
        loop.rule({Kind::restart, yellow, kick_off});
        cycle_until(loop, 0.1, [] { return false; });
    }
    std::vector<std::string> warnings;
    for (const Notice& notice : loop.take_notices()) {
        if (notice.level == Notice::Level::warning) warnings.push_back(notice.text);
    }
    EXPECT_EQ(warnings, std::vector<std::string>{
                            "The referee replaced the place of blue 1: at a kick-off, a team must be in its own half"});
}

TEST(Match, OnlyKickerAndKeeperAreOnTheFieldInAShootOut) {
    const mirobridge::Setup setup{
        .rules = {.half = Seconds(1), .overtime = {.halves = 0}, .shoot_out = {.most_kicks = 3}}};
    PerTeam<Listener> strategies;
    int frames = 0;
    const auto observer = [&](const World& truth, std::span<const Command>, const RefereeState& referee) {
        if (referee.period != Period::shoot_out || referee.phase != Phase::playing) return;
        ++frames;
        ASSERT_EQ(truth.robots.size(), 2U);
        ASSERT_NE(truth.find({other(*referee.call->team), 0}), nullptr);
    };
    EXPECT_FALSE(sim::play_game(setup, {&strategies.blue, &strategies.yellow}, 1, {.observer = observer}).winner);
    EXPECT_NEAR(frames, 6 * 5 * 60, 12);
}

TEST(Match, NoSequenceOfRulingsKeepsItFromBeingPlayedToItsEnd) {
    const mirobridge::Setup setup{.rules = {.half = Seconds(1),
                                            .time_out = Seconds(1),
                                            .overtime = {.half = Seconds(1)},
                                            .shoot_out = {.kicks = 1, .most_kicks = 1, .time = Seconds(1)}}};
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        Random random(seed);
        sim::SimArena arena(setup, seed);
        Listener strategy;
        Loop loop(setup, arena, {&strategy, nullptr});
        for (int i = 0; i < 60; ++i) {
            loop.sense();
            loop.rule({static_cast<Kind>(random.bits() % 14),
                       both_teams.at(random.bits() % 2),
                       static_cast<RestartKind>(random.bits() % 5),
                       {},
                       static_cast<Period>(random.bits() % 6)});
            loop.act();
        }
        loop.rule({Kind::take_over});
        if (loop.referee().period == Period::free_play) loop.rule({Kind::start_match});
        if (loop.referee().phase == Phase::halted) loop.rule({Kind::resume});
        cycle_until(loop, 20, [&] { return loop.referee().phase == Phase::over; });
        EXPECT_EQ(loop.referee().phase, Phase::over) << seed;
    }
}

TEST(Match, OnARealFieldRobotsDriveToEveryRestartAndChangeSides) {
    const mirobridge::Setup setup{
        .rules = {.half = Seconds(25), .half_time = Seconds(3), .overtime = {.halves = 0}, .shoot_out = {.kicks = 0}}};
    test::DirectLab lab({.seed = 1});
    const PerTeam<std::unique_ptr<Strategy>> teams{make_built_in_strategy("chaser"), make_built_in_strategy("chaser")};
    Loop loop(setup, lab, {teams.blue.get(), teams.yellow.get()});
    const RefereeState& referee = loop.referee();
    loop.rule({Kind::start_match, blue});
    cycle_until(loop, 20, [] { return false; });
    EXPECT_EQ(referee.phase, Phase::placing);
    EXPECT_LT(length(lab.lab().truth().robots.back().velocity), 1e-3) << "nothing moves until it is armed";
    loop.apply(input::Arm{});

    int whistles = 0;
    Phase phase = referee.phase;
    cycle_until(loop, 600, [&] {
        if (referee.phase == Phase::placing && referee.waiting_for == Wait::ball)
            lab.lab().put_ball(referee.call->ball);
        if (referee.phase == Phase::half_time) loop.rule({Kind::resume});
        if (std::exchange(phase, referee.phase) != Phase::placing || phase != Phase::playing)
            return phase == Phase::over;
        const World truth = lab.lab().truth();
        EXPECT_LT(worst_miss(truth, referee.line_up), 0.05) << "restart " << whistles;
        EXPECT_LT(distance(truth.ball->position, referee.call->ball), 0.055);
        EXPECT_EQ(truth.find({blue, 0})->pose.position.x > 0, referee.period == Period::second_half);
        if (++whistles == 1) loop.rule({Kind::restart, yellow, penalty});
        phase = referee.phase;
        return false;
    });
    EXPECT_EQ(referee.phase, Phase::over);
    EXPECT_GE(whistles, 3);
}

TEST(Match, InMixedModeTheRealRobotDrivesToTheOtherSideAndTheRestArePutThere) {
    const mirobridge::Setup setup{.rules = {.half = Seconds(1), .half_time = Seconds(1)}};
    test::DirectLab lab(test::lone_robot(1));
    sim::MixedArena arena(setup, 1, lab, {{blue, 0}});
    PerTeam<Listener> strategies;
    Loop loop(setup, arena, {&strategies.blue, &strategies.yellow});
    loop.apply(input::Arm{});
    loop.rule({Kind::start_match, blue});
    cycle_until(loop, 60, [&] { return loop.referee().phase == Phase::half_time; });
    loop.rule({Kind::resume});
    cycle_until(loop, 60,
                [&] { return loop.referee().period == Period::second_half && loop.referee().clock > Seconds(0.2); });
    EXPECT_GT(lab.lab().truth().robots[0].pose.position.x, 0.6);
    EXPECT_EQ(loop.world().robots.size(), 6U);
    EXPECT_LT(worst_miss(loop.world(), loop.referee().line_up), 0.05);
}

TEST(Match, TwentyTwoRobotsChangeSidesWithoutTouchingTheBall) {
    struct Unplaceable final : sim::SimArena {
        using SimArena::SimArena;
        void enter(const World& world) override { SimArena::place(world); }
        bool is_real(RobotId /*id*/) const override { return true; }
        bool ball_is_real() const override { return true; }
        std::optional<std::string> arm() override { return std::nullopt; }
        bool place(const World& /*world*/) override { return false; }
    };
    const mirobridge::Setup setup{.field = config::load_field("mirosot-large"),
                                  .rules = {.restarting = {.patience = Seconds(60)}}};
    Unplaceable arena(setup, 1);
    PerTeam<Listener> strategies;
    Loop loop(setup, arena, {&strategies.blue, &strategies.yellow});
    loop.apply(input::Arm{});
    loop.rule({Kind::change_sides});
    loop.rule({Kind::start_match, yellow});
    cycle_until(loop, 30, [&] { return loop.referee().phase == Phase::playing; });
    EXPECT_EQ(loop.referee().phase, Phase::playing);
    EXPECT_LT(worst_miss(arena.truth(), loop.referee().line_up), 0.05);
    EXPECT_EQ(arena.truth().ball->position, Vec2{});
}

}  // namespace
}  // namespace mirobridge
