#include "core/tracking/tracker.hpp"

#include <gtest/gtest.h>

#include "core/random.hpp"

namespace mirobridge {
namespace {

constexpr RobotId tracked{Team::blue, 1};
constexpr double period = 1.0 / 60;

Seconds at(int frame) {
    return Seconds(frame * period);
}

TEST(Tracker, FindsSpeedAndSpinFromNoisyPosesAcrossTheWrapOfTheHeading) {
    Tracker tracker({}, {}, {});
    Random noise(1);
    for (int frame = 0; frame <= 60; ++frame) {
        const Angle round = Angle::from_radians(4 * frame * period);
        const Vec2 position = round.direction() * 0.2 + Vec2{noise.normal(0.001), noise.normal(0.001)};
        tracker.update(
            {at(frame), {}, {{tracked, {position, round + Angle::from_radians(pi / 2 + noise.normal(0.015))}}}});
    }
    EXPECT_NEAR(tracker.world().find(tracked)->speed(), 0.8, 0.08);
    EXPECT_NEAR(tracker.world().find(tracked)->spin, 4, 1.2);
}

TEST(Tracker, CatchesUpWithAKickWithinThreeFrames) {
    Tracker tracker({}, {}, {});
    for (int frame = 0; frame <= 33; ++frame)
        tracker.update({at(frame), Vec2{2 * period * std::max(0, frame - 30), 0}});
    EXPECT_NEAR(tracker.world().ball->velocity.x, 2, 0.2);
}

TEST(Tracker, ARobotThatIsCarriedElsewhereGainsNoSpeed) {
    Tracker tracker({}, {}, {});
    for (int frame = 0; frame <= 12; ++frame)
        tracker.update({at(frame), {}, {{tracked, {{frame < 10 ? 0.0 : 0.5, 0}}}}});
    EXPECT_EQ(tracker.world().find(tracked)->pose.position.x, 0.5);
    EXPECT_EQ(tracker.world().find(tracked)->speed(), 0);
}

TEST(Tracker, ARobotThatIsPutDownNearbyIsSoonSeenToStand) {
    Random random(1);
    for (int trial = 0; trial < 2000; ++trial) {
        // So near that it could have driven there, at a speed and a spin that it then seems to keep.
        const Pose after{{random.within(0.25), random.within(0.25)}, Angle::from_radians(random.within(pi))};
        Tracker tracker({}, {}, {});
        for (int frame = 0; frame < 25; ++frame)
            tracker.update({at(2 * frame), {}, {{tracked, frame < 10 ? Pose{} : after}}});
        const RobotState& robot = *tracker.world().find(tracked);
        ASSERT_LT(distance(robot.pose.position, after.position), 0.002) << trial;
        ASSERT_LT(std::abs(robot.spin), 0.5) << trial;
    }
}

TEST(Tracker, OneOrTwoPicturesWithAStrayBallOrRobotMoveNothing) {
    Tracker tracker({}, {}, {});
    for (int frame = 0; frame <= 30; ++frame) {
        const bool stray = frame == 10 || frame == 20 || frame == 21;
        const World& world =
            tracker.update({at(frame), Vec2{stray ? 0.8 : 0.0, 0}, {{tracked, {{-0.4, stray ? 0.5 : 0.0}}}}});
        EXPECT_LT(length(world.ball->position), 0.001) << frame;
        EXPECT_LT(std::abs(world.find(tracked)->pose.position.y), 0.001) << frame;
    }
}

TEST(Tracker, AStrayBallInTheGoalIsDoubtedEvenWhereARobotCouldHaveStruckItThere) {
    Tracker tracker({}, {}, {});
    const std::vector<SeenRobot> striker{{tracked, {{0.64, 0}}}};
    for (int frame = 0; frame < 10; ++frame) tracker.update({at(frame), Vec2{0.7, 0}, striker});
    EXPECT_LT(tracker.update({at(10), Vec2{0.79, 0}, striker}).ball->position.x, 0.75);
    EXPECT_GT(tracker.update({at(11), Vec2{0.82, 0}, striker}).ball->position.x, 0.78) << "a second picture proves it";
}

TEST(Tracker, WhatIsBeyondTheWallsIsNeverBelievedAndWhatIsInAGoalIs) {
    Tracker tracker({}, {}, {});
    for (int frame = 0; frame <= 60; ++frame)
        tracker.update({at(frame), Vec2{-0.85, 0.65}, {{tracked, {{0.3, 0.75}}}}, {{0.9, 0.4}}});
    EXPECT_FALSE(tracker.world().ball || tracker.world().find(tracked) || !tracker.world().unidentified.empty());
    for (int frame = 61; frame <= 90; ++frame) tracker.update({at(frame), Vec2{-0.82, 0.1}, {{tracked, {{0.8, 0}}}}});
    EXPECT_TRUE(tracker.world().ball && tracker.world().find(tracked));
}

TEST(Tracker, AFastBallIsFollowedFromItsFirstPicturesAtTenFramesASecondToo) {
    for (const int step : {1, 6}) {
        Tracker tracker({}, {}, {});
        for (int frame = 0; frame <= 18; frame += step) tracker.update({at(frame), Vec2{4 * frame * period - 0.6, 0}});
        EXPECT_NEAR(tracker.world().ball->velocity.x, 4, 0.3);
        EXPECT_EQ(tracker.world().ball->unseen_for, Seconds(0));
    }
}

TEST(Tracker, ABallHiddenByARobotIsKeptAndPushedAlong) {
    Tracker tracker({}, {}, {});
    const double touching = 0.075 / 2 + 0.02135;
    tracker.update({at(0), Vec2{touching, 0}, {{tracked, {}}}});
    for (int frame = 1; frame <= 180; ++frame)
        tracker.update({at(frame), {}, {{tracked, {{0.1 * frame * period, 0}}}}});
    ASSERT_TRUE(tracker.world().ball);
    EXPECT_NEAR(tracker.world().ball->position.x, 0.3 + touching, 0.01);
}

TEST(Tracker, ABallAndARobotThatVanishInTheOpenAreDroppedAfterASecond) {
    Tracker tracker({}, {}, {});
    tracker.update({at(0), Vec2{0.4, 0}, {{tracked, {}}}});
    for (int frame = 1; frame <= 55; ++frame) tracker.update({at(frame)});
    EXPECT_TRUE(tracker.world().ball && tracker.world().find(tracked));
    for (int frame = 56; frame <= 65; ++frame) tracker.update({at(frame)});
    EXPECT_FALSE(tracker.world().ball || tracker.world().find(tracked));
}

TEST(Tracker, UnidentifiedRobotsKeepTheirNumbersAsTheyPassAndThroughAGap) {
    Tracker tracker({}, {}, {});
    for (int frame = 0; frame <= 60; ++frame) {
        const double x = frame * period - 0.5;
        std::vector<Vec2> seen{{x, 0.04}, {-x, -0.04}};
        if (frame % 2 == 1) std::swap(seen[0], seen[1]);
        if (frame > 40 && frame < 47) seen.clear();
        tracker.update({.time = at(frame), .unidentified = seen});
    }
    const std::vector<UnidentifiedRobot>& unidentified = tracker.world().unidentified;
    ASSERT_EQ(unidentified.size(), 2U);
    EXPECT_EQ(unidentified[0].number, 0);
    EXPECT_NEAR(unidentified[0].velocity.x, 1, 0.05);
    EXPECT_EQ(unidentified[1].number, 1);
    EXPECT_NEAR(unidentified[1].velocity.x, -1, 0.05);
}

TEST(Tracker, AnUnidentifiedRobotSeenInOneFrameIsNotBelieved) {
    Tracker tracker({}, {}, {});
    EXPECT_TRUE(tracker.update({.time = at(0), .unidentified = {{0.1, 0.1}}}).unidentified.empty());
    EXPECT_TRUE(tracker.update({at(1)}).unidentified.empty());
}

TEST(BallPrediction, StopsAfterVSquaredOverTwoAAndReboundsFromAWall) {
    const BallModel model{.deceleration = 0.5, .wall_bounce = 0.5};
    EXPECT_NEAR(predict_ball({{}, {0.5, 0}}, model, {}, Seconds(5)).position.x, 0.25, 1e-9);
    const BallModel smooth{.deceleration = 1e-9, .wall_bounce = 0.5};
    EXPECT_NEAR(predict_ball({{0, 0.6}, {0, 2}}, smooth, {}, Seconds(0.5)).velocity.y, -1, 1e-6);
}

TEST(Tracker, AStruckBallIsExpectedToSlideDownToFiveSeventhsOfItsSpeed) {
    const BallModel model{.deceleration = 1e-9};
    const BallState struck{.position = {-0.5, 0}, .velocity = {1.4, 0}, .slip = {1.4, 0}};
    Tracker tracker({}, model, {.position_noise = 0.0003});
    for (int frame = 0; frame <= 34; ++frame)
        tracker.update({at(frame), rolled(struck, model, at(frame - 30)).position});
    EXPECT_GT(tracker.world().ball->velocity.x, 1.12);
    EXPECT_NEAR(rolled(*tracker.world().ball, model, Seconds(0.5)).velocity.x, 1, 0.06);
}

}  // namespace
}  // namespace mirobridge
