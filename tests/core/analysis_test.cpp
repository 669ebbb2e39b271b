#include <gtest/gtest.h>

#include <numeric>

#include "core/random.hpp"
#include "core/strategy/analysis/interception.hpp"
#include "core/strategy/analysis/robot_prediction.hpp"
#include "core/strategy/team/assignment.hpp"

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

TEST(BallPath, ComesBackOffAnObstacleAsOffAWallHoweverThinItIs) {
    const std::array obstacles{slab({{0.3, -0.2}, {0.3, 0.2}}, 0.004)};
    const BallPath path({{0, 0}, {2, 0}}, {1e-6, 0.5}, {}, obstacles);
    for (int step = 0; step <= BallPath::steps; ++step) ASSERT_LT(path.after_steps(step).position.x, 0.3);
    EXPECT_NEAR(path.after(Seconds(0.6)).velocity.x, -1, 0.01);
    EXPECT_GT(BallPath({{0, 0.3}, {2, 0}}, {1e-6, 0.5}, {}, obstacles).after(Seconds(0.3)).position.x, 0.59);
}

TEST(RobotPrediction, KeepsVelocityOrAccelerationAndABrakingRobotStaysStopped) {
    EXPECT_EQ(at_constant_velocity({1, 0}, {0, 2}, Seconds(0.5)), (Vec2{1, 1}));
    EXPECT_EQ(at_constant_acceleration({}, {1, 0}, {2, 0}, Seconds(1)), (Vec2{2, 0}));
    EXPECT_EQ(at_constant_acceleration({}, {1, 0}, {-2, 0}, Seconds(5)), (Vec2{0.25, 0}));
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

}  // namespace
}  // namespace mirobridge
