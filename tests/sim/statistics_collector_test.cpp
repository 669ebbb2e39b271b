#include "sim/statistics_collector.hpp"

#include <gtest/gtest.h>

namespace mirobridge::sim {
namespace {

constexpr RobotId passer{Team::blue, 1};
constexpr RobotId striker{Team::blue, 2};
constexpr RobotId keeper{Team::yellow, 0};

class Statistics : public testing::Test {
protected:
    /// A tenth of a second, which leaves the ball as given.
    void tick(const BallState& ball, const std::vector<RobotId>& touches = {}) {
        world.time += Seconds(0.1);
        world.ball = ball;
        collector.watch(world, touches, commands, referee);
        collector.note_calls(referee);
    }
    void blue_scores() {
        ++referee.score.blue;
        tick({{0.8, 0}});
    }
    const TeamStatistics& of(Team team) const { return collector.statistics()[team]; }

    StatisticsCollector collector{{}, {}};
    World world{.robots = {{{}, striker}}};
    std::vector<Command> commands;
    RefereeState referee;
};

TEST_F(Statistics, AKeeperThatTurnsInAWideBallScoresAnOwnGoal) {
    tick({});
    tick({{0.1, 0}, {1, 0.5}}, {striker});
    tick({{0.6, 0.2}, {1, -0.5}}, {keeper});
    blue_scores();
    EXPECT_EQ(of(Team::yellow).own_goals, 1);
    EXPECT_EQ(of(Team::blue).shots + of(Team::yellow).deflections, 0);
}

TEST_F(Statistics, AKeeperThatBrushesAShotOnTargetOnlyDeflectsIt) {
    tick({});
    tick({{0.1, 0}, {1, 0}}, {striker});
    tick({{0.6, 0}, {0.8, 0.2}}, {keeper});
    blue_scores();
    EXPECT_EQ(of(Team::blue).shots, 1);
    EXPECT_EQ(of(Team::yellow).own_goals, 0);
    EXPECT_EQ(of(Team::yellow).deflections, 1);
}

TEST_F(Statistics, ABallThatWouldStopShortIsNoShot) {
    tick({});
    tick({{0.1, 0}, {0.5, 0}}, {striker});  // rolls 0.5² / (2 × 0.25) = 0.5 m
    EXPECT_EQ(of(Team::blue).shots, 0);
}

TEST_F(Statistics, APassRollsFromOneRobotToAnotherOfItsTeam) {
    tick({});
    tick({{-0.5, 0}}, {passer});
    tick({{-0.2, 0}}, {passer});
    tick({{-0.1, 0}}, {striker});
    EXPECT_EQ(of(Team::blue).passes, 0);
    tick({{-0.1, 0.3}}, {passer});
    tick({{0.4, 0.3}}, {keeper});
    tick({{0, 0.3}}, {striker});
    EXPECT_EQ(of(Team::blue).passes, 1);
    EXPECT_NEAR(of(Team::blue).possession.count(), 0.5, 1e-9);
    EXPECT_NEAR(of(Team::yellow).possession.count(), 0.1, 1e-9);
}

TEST_F(Statistics, ARobotIsStuckOnlyWhileItIsToldToMoveAndNeitherMovesNorTurns) {
    commands = {{striker, {}}};
    for (int i = 0; i < 30; ++i) tick({});
    commands = {{striker, {0.5, -0.5}}};
    for (int i = 0; i < 30; ++i) {
        world.robots[0].pose.heading = Angle::from_radians(i + 1);
        tick({});
    }
    EXPECT_EQ(of(Team::blue).longest_stuck, Seconds(0));
    for (int i = 0; i < 30; ++i) tick({});
    EXPECT_NEAR(of(Team::blue).longest_stuck.count(), 3, 1e-9);
    world.robots.push_back({{{world.robots[0].pose.position + Vec2{0.08, 0}}}, {Team::yellow, 5}});
    for (int i = 0; i < 10; ++i) tick({});
    EXPECT_NEAR(of(Team::blue).longest_stuck.count(), 4, 1e-9);
    EXPECT_NEAR(of(Team::blue).longest_stuck_alone.count(), 3, 1e-9);
}

}  // namespace
}  // namespace mirobridge::sim
