#include <gtest/gtest.h>

#include <numeric>

#include "config/field_file.hpp"
#include "core/random.hpp"
#include "core/strategy/analysis/interception.hpp"
#include "core/strategy/analysis/passing.hpp"
#include "core/strategy/analysis/robot_prediction.hpp"
#include "core/strategy/analysis/shooting.hpp"
#include "core/strategy/team/assignment.hpp"
#include "core/strategy/team/pass_search.hpp"

namespace mirobridge {
namespace {

TEST(BallPath, SlowsEvenlyAndComesBackOffAWall) {
    const BallPath straight({{0.5, 0}, {-1, 0}}, {0.25, 0.6}, {});
    EXPECT_NEAR(straight.after(Seconds(1)).position.x, 0.5 - 1 + 0.125, 1e-3);
    // 0.5 m = t - t² / 8
    EXPECT_NEAR(straight.crossing(0)->count(), 4 - std::sqrt(12.0), 1e-3);
    EXPECT_FALSE(straight.crossing(0.6));
    const BallPath banked({{0, 0.5}, {0, 1}}, {1e-6, 0.6}, {});
    EXPECT_NEAR(banked.after(Seconds(0.5)).velocity.y, -0.6, 1e-3);
}

TEST(RobotPrediction, KeepsVelocityOrAccelerationAndABrakingRobotStaysStopped) {
    EXPECT_EQ(at_constant_velocity({1, 0}, {0, 2}, Seconds(0.5)), (Vec2{1, 1}));
    EXPECT_EQ(at_constant_acceleration({}, {1, 0}, {2, 0}, Seconds(1)), (Vec2{2, 0}));
    EXPECT_EQ(at_constant_acceleration({}, {1, 0}, {-2, 0}, Seconds(5)), (Vec2{0.25, 0}));

    OpponentAccelerations accelerations;
    Situation situation{.opponents = {Opponent{}}};
    for (int frame = 0; frame < 30; ++frame) {
        situation.time = Seconds(frame / 60.0);
        situation.opponents[0].velocity = {2 * situation.time.count(), 0};
        accelerations.update(situation);
    }
    EXPECT_NEAR(accelerations.of(situation.opponents[0]).x, 2, 0.05);
}

Runner runner_at(Vec2 position, Vec2 axis = {1, 0}) {
    return {position, {}, axis, 1, 2};
}

TEST(Interception, TakesTheTimeToSpeedUpAndCruiseWithEitherEndFirst) {
    // Half a second and 0.25 m to reach 1 m/s, then 0.75 m more.
    EXPECT_NEAR(time_to_reach(runner_at({}), {1, 0}, 0).count(), 1.25, 1e-9);
    EXPECT_NEAR(time_to_reach(runner_at({}), {-1, 0}, 0).count(), 1.25, 1e-9);
    EXPECT_GT(time_to_reach(runner_at({}), {0, 1}, 0).count(), 1.3);
}

TEST(Interception, MeetsAnOncomingBallOnItsWayAndNotAlwaysFromNearest) {
    const BallPath path({{0.6, 0}, {-1, 0}}, {1e-6, 0.6}, {});
    // The ball is at 0.6 - t, and the runner at -0.6 + 0.25 + (t - 0.5).
    EXPECT_NEAR(earliest_interception(runner_at({-0.6, 0}), path, 0).time.count(), 0.725, 0.01);
    const std::array runners{runner_at({0.7, 0}), runner_at({-0.6, 0})};
    EXPECT_EQ(race_to_ball(runners, path, 0)->winner, 1U);
    EXPECT_FALSE(race_to_ball(runners, path, 0, Seconds(0.5)));
}

TEST(Shooting, AimsAwayFromTheKeeperAndRatesNearShotsHigher) {
    const Situation situation{.opponents = {{0, {0.7, 0.1}}}};
    EXPECT_LT(best_shot(situation, {0.4, 0}, 1.3).target.y, -0.05);
    EXPECT_GT(best_shot(situation, {0.4, 0}, 1.3).chance, 2 * best_shot(situation, {-0.4, 0}, 1.3).chance);
}

TEST(Assignment, CostsAsLittleAsTheBestOfAllPermutations) {
    Random random(1);
    for (std::size_t trial = 0; trial < 300; ++trial) {
        const std::size_t count = 1 + trial % 6;
        CostTable costs{};
        for (auto& row : costs) std::ranges::generate(row, [&] { return std::floor(random.uniform(0, 9)); });
        const auto total = [&](const auto& posts) {
            double sum = 0;
            for (std::size_t robot = 0; robot < count; ++robot) sum += costs[robot][posts[robot]];
            return sum;
        };
        std::vector<std::size_t> posts(count);
        std::iota(posts.begin(), posts.end(), 0);
        double least = total(posts);
        while (std::ranges::next_permutation(posts).found) least = std::min(least, total(posts));
        const auto found = cheapest_assignment(costs, count);
        EXPECT_EQ(total(found), least);
        EXPECT_TRUE(std::is_permutation(posts.begin(), posts.end(), found.begin()));
    }
}

/// Robot 1 has the ball on the wing, and robot 2 waits in front of an empty goal.
class Passing : public testing::Test {
protected:
    std::optional<Pass> judge() const { return judge_pass(situation, start(), point, settings); }
    PassStart start() const { return {situation.ball->position, Seconds(0.3), &situation.players[1], 0}; }
    PassRisks with_opponent_at(Vec2 place) {
        situation.opponents = {{1, place}};
        return judge()->risks;
    }

    Situation situation{.field = config::load_field("mirosot-middle"),
                        .ball = BallState{{0.6, 0.7}},
                        .players = {{{{{-1, 0}}}, 0}, {{{{0.6, 0.8}}}, 1}, {{{{0.4, -0.1}}}, 2}}};
    Vec2 point{0.6, -0.1};
    PassSettings settings{.arrival_speed = 0.6, .best_range = 0.33};
};

TEST_F(Passing, LeavesFastEnoughToArriveAtTheSpeedThatTheReceiverLikes) {
    const Pass pass = *judge();
    EXPECT_EQ(pass.receiver, 2);
    EXPECT_NEAR(pass.arrival_speed, settings.arrival_speed, 1e-6);
    EXPECT_NEAR(pass.speed * pass.speed, pass.arrival_speed * pass.arrival_speed + 2 * 0.25 * 0.8, 1e-6);
    EXPECT_GT(pass.score(), settings.threshold);
}

TEST_F(Passing, EachPlaceOfAnOpponentRaisesItsOwnRisk) {
    const PassRisks none = with_opponent_at({-0.9, 0.7});
    EXPECT_EQ(none.cone + none.crowd + none.marked, 0);
    EXPECT_EQ(with_opponent_at({0.6, 0.3}).cone, 1);
    const PassRisks beside_the_way = with_opponent_at({0.8, 0.1});
    EXPECT_EQ(beside_the_way.cone, 0);
    EXPECT_GT(beside_the_way.interception, none.interception + 0.3);
    const PassRisks at_the_point = with_opponent_at({0.65, -0.15});
    EXPECT_GT(at_the_point.crowd, 0.3);
    EXPECT_GT(at_the_point.race, none.race + 0.3);
    EXPECT_GT(with_opponent_at({0.35, -0.2}).marked, 0.1);
}

TEST_F(Passing, WallsDistanceSpeedSightAndBatteryAllCountAgainstIt) {
    const Pass plain = *judge();
    EXPECT_EQ(plain.risks.wall + plain.risks.sight + plain.risks.battery, 0);
    situation.players[2].strength = 0.7;
    situation.players[2].unseen_for = Seconds(0.1);
    situation.players[2].pose.position.y = point.y = -0.82;
    settings.longest = std::max(settings.longest, 1.6);
    const PassRisks risks = judge()->risks;
    EXPECT_GT(std::min({risks.wall, risks.sight, risks.battery}), 0.2);
    EXPECT_GT(risks.distance, plain.risks.distance);
    settings.arrival_speed = 0.35;
    EXPECT_LT(judge()->risks.speed, risks.speed);
}

TEST_F(Passing, ATeamMateFurtherOnAddsToTheRewardAndASwingToTheCost) {
    situation.ball->position = {-0.3, 0.6};
    situation.players[1].pose.position = {-0.3, 0.75};
    situation.players[2].pose.position = {-0.5, 0};
    point = {-0.3, 0};
    const Pass alone = *judge();
    situation.players.push_back({{{{0.6, 0}}}, 3});
    EXPECT_GT(judge()->reward, alone.reward);
    situation.players[1].pose.position = {-0.3, 0.45};
    EXPECT_GT(judge()->cost, alone.cost);
}

TEST_F(Passing, NeverGoesToTheKeeperOrALostRobotOrUnderTheThreshold) {
    const auto search = [&] {
        PassSearch passes;
        for (int cycle = 0; cycle < 20; ++cycle) passes.update(situation, start(), settings);
        return passes.update(situation, start(), settings);
    };
    ASSERT_TRUE(search());
    const double usual = std::exchange(settings.threshold, 0.99);
    EXPECT_FALSE(search());
    settings.threshold = usual;
    std::swap(situation.players[0].pose, situation.players[2].pose);
    situation.players[2].unseen_for = Seconds(0.5);
    EXPECT_FALSE(search());
}

}  // namespace
}  // namespace mirobridge
