#include <gtest/gtest.h>

#include "config/field_file.hpp"
#include "config/physics_file.hpp"
#include "config/presets.hpp"
#include "config/yaml.hpp"
#include "core/loop/loop.hpp"
#include "core/statistics.hpp"
#include "core/strategy/actions.hpp"
#include "core/strategy/planning/search.hpp"
#include "sim/sim_arena.hpp"

namespace mirobridge::planning {
namespace {

/// Robot 0 keeps goal, and robot 1 stands behind the ball. The far goal is empty.
class Planning : public testing::Test {
protected:
    template <typename Use>
    auto in_context(Use use) const {
        const BallPath path = ball_path_in(situation);
        return use(Context{situation, path, settings, passing, nullptr, 0, field_players});
    }
    Outcome outcome_of(const Option& option) const {
        return in_context(
            [&](const Context& context) { return Rollout(context, situation.players[1], {}).run(option); });
    }
    Plan best_plan() const {
        return in_context([&](const Context& context) {
            Search search;
            Random random(1);
            search.improve(context, situation.players[1], {}, 20000, random);
            return *search.best();
        });
    }
    void put(Vec2 ball, Vec2 robot) {
        situation.ball = BallState{ball};
        situation.players[1].pose = {robot, Angle::of(ball - robot)};
    }
    /// From the wing of the middle field to robot 2, who waits in front of the goal.
    Option set_up_cross() {
        situation.field = config::load_field("mirosot-middle");
        situation.players[0].pose.position = {-1.05, 0};
        situation.players.push_back({{{{0.65, 0}}}, 2});
        field_players[2] = true;
        put({0.8, 0.6}, {0.8, 0.8});
        return {.play = Play::pass, .target = {0.8, 0}};
    }

    Situation situation{.ball = BallState{{0.3, 0}}, .players = {{{{{-0.7, 0}}}, 0}, {{{{0, 0}}}, 1}}};
    PlanSettings settings;
    PassSettings passing;
    std::bitset<max_robots_per_team> field_players{0b10};
    const Option at_goal{.play = Play::shoot, .target = {0.75, 0}};
};

TEST_F(Planning, AShotAtAnEmptyGoalIsWorthMostOfAGoalAndOneAtAKeeperLess) {
    const Outcome open = outcome_of(at_goal);
    EXPECT_GT(open.score(), 0.7);
    EXPECT_LT(open.risk, 0.01);
    situation.opponents = {{0, {0.7, 0}}};
    EXPECT_LT(outcome_of(at_goal).score(), open.score() - 0.2);
}

TEST_F(Planning, FindsTheSideOfTheGoalThatTheKeeperLeavesOpen) {
    put({0.5, 0}, {0.38, 0});
    situation.opponents = {{0, {0.7, 0.06}, {0, 0.5}, Angle::from_degrees(90)}};
    const Plan plan = best_plan();
    EXPECT_GT(plan.outcome.ball.x, 0.75);
    EXPECT_LT(plan.outcome.ball.y, 0);
}

TEST_F(Planning, AnOpponentThatIsFirstAtTheBallTakesTheRewardAway) {
    put({0, 0}, {-0.5, 0});
    const double alone = outcome_of(at_goal).reward;
    situation.opponents = {{1, {0.2, 0}, {-0.8, 0}}};
    EXPECT_LT(outcome_of(at_goal).reward, alone / 4);
    EXPECT_GT(outcome_of(at_goal).risk, 0.02);
}

TEST_F(Planning, ABallSentIntoOurOwnGoalIsARiskThatTheSearchAvoids) {
    situation.players[0].pose.position.y = 0.5;
    put({-0.45, 0}, {-0.25, 0});
    EXPECT_GT(outcome_of({.play = Play::clear, .target = {-0.75, 0}}).risk, 0.8);
    EXPECT_LT(best_plan().outcome.risk, 0.3);
}

TEST_F(Planning, ASecondRobotInAGoalAreaCostsWhatTheFoulDoes) {
    put({0, 0}, {-0.5, 0.2});
    const double outside = outcome_of({.target = {-0.5, 0.25}}).cost;
    EXPECT_GT(outcome_of({.target = {-0.68, 0.25}}).cost, outside + 0.7 * settings.penalty_cost);

    put({0.66, 0.1}, {0.45, 0.1});
    situation.game.attackers.goal_area = 1;
    const Option ahead{.play = Play::shoot, .target = {0.75, 0.1}};
    const double alone = outcome_of(ahead).cost;
    situation.players.push_back({{{{0.68, -0.3}}}, 2});
    EXPECT_GT(outcome_of(ahead).cost, alone + 0.7 * settings.penalty_cost);
}

TEST_F(Planning, ACrossIsAPassOnlyToATeamMateThatCanPlayIt) {
    const Option cross = set_up_cross();
    const Outcome received = outcome_of(cross);
    ASSERT_TRUE(received.pass);
    EXPECT_EQ(received.pass->receiver, 2);
    EXPECT_NEAR(received.pass->place.x, 0.8, 0.03);

    situation.players[2].strength = 0.2;
    EXPECT_LT(outcome_of(cross).score(), received.score());
    situation.players[2].strength = 1;
    field_players[2] = false;
    EXPECT_FALSE(outcome_of(cross).pass);
    field_players[2] = true;
    passing.enabled = false;
    EXPECT_FALSE(outcome_of(cross).pass);
    EXPECT_LT(outcome_of(cross).score(), received.score() - 0.1);
}

TEST_F(Planning, TheNearerAnOpponentIsToAPassTheLessItIsWorth) {
    const Option cross = set_up_cross();
    double before = outcome_of(cross).score() + 1e-9;
    for (const double x : {0.2, 0.5, 0.72}) {
        situation.opponents = {{1, {x, 0.4}}};
        EXPECT_LT(outcome_of(cross).score(), before) << x;
        before = outcome_of(cross).score();
    }
}

TEST_F(Planning, TheLabsWallsDecideWhereAPlayOffTheWallEnds) {
    put({-0.1, 0.4}, {-0.3, 0.25});
    const Option bank{.play = Play::off_wall, .target = {0.7, 1}};
    const auto y_at_their_area = [&](double bounce) {
        situation.ball_model.wall_bounce = bounce;
        Trace trace;
        in_context(
            [&](const Context& context) { return Rollout(context, situation.players[1], {}).run(bank, &trace); });
        const auto there = std::ranges::find_if(trace.ball, [](Vec2 ball) { return ball.x > 0.6; });
        return there != trace.ball.end() ? there->y : std::nan("");
    };
    EXPECT_LT(y_at_their_area(0.6), y_at_their_area(0.1) - 0.05);
}

/// Follows one option with robot 0 once the tracker has settled, and keeps what was predicted of it then.
struct OneOption final : Strategy {
    Orders decide(const Situation& situation) override {
        if (situation.time < Seconds(0.25)) return {};
        const Player& player = situation.players.at(0);
        const Steering steering(situation.field, player.limits);
        const auto [speed, spin] =
            steering.twist_for(option, situation.time, body_of(player), *situation.ball, situation.ball->position);
        if (!predicted) {
            const Dynamics dynamics(situation.field, situation.ball_model, player.limits, nullptr);
            const Outset outset{situation.time, *situation.ball, body_of(player), {speed, spin}, 1.0 / 60};
            Forecast forecast(situation.field, steering, dynamics, outset, option, {});
            while (forecast.time() < 4 && length(forecast.ball().position) < 0.1) forecast.advance();
            predicted = {forecast.time(), forecast.ball().position};
            began = situation.time;
        }
        return {move(player, speed, spin)};
    }

    Option option;
    std::optional<std::pair<double, Vec2>> predicted;
    Seconds began{};
};

TEST(Forecast, SaysWhenAndWhichWayTheSimulatorsBallLeavesUnderEveryPhysics) {
    for (const std::string& preset : config::preset_names("physics")) {
        const config::PhysicsFile physics = config::physics_named_by(config::parse_yaml(preset, "lab.yaml"));
        mirobridge::Setup setup{.ball = physics.ball, .sensing = physics.sensing, .contacts = physics.contacts};
        setup.bodies[{}].model = physics.robot;
        std::vector<double> late;
        std::vector<double> astray;
        for (std::uint64_t seed = 0; seed < 30; ++seed) {
            Random random(seed);
            OneOption strategy;
            strategy.option = {.play = Play::shoot, .target = {0.75, 0}, .orbit = 0.15};
            const Pose start{Angle::from_radians(pi + random.within(2)).direction() * random.uniform(0.25, 0.45),
                             Angle::from_radians(random.within(pi))};
            sim::SimArena arena(setup, seed);
            Loop loop(setup, arena, {&strategy, nullptr});
            arena.place({.ball = BallState{}, .robots = {{{start}}}});
            while (length(arena.truth().ball->position) < 0.1 && loop.world().time < Seconds(4)) {
                loop.sense();
                loop.act();
            }
            const auto [time, ball] = *strategy.predicted;
            late.push_back(std::abs((loop.world().time - setup.sensing.delay - strategy.began).count() / time - 1));
            astray.push_back((Angle::of(arena.truth().ball->position) - Angle::of(ball)).size());
        }
        EXPECT_LT(median(late), 0.1) << preset;
        // A goal is 0.5 rad wide from the centre spot.
        EXPECT_LT(median(astray), 0.12) << preset;
    }
}

}  // namespace
}  // namespace mirobridge::planning
