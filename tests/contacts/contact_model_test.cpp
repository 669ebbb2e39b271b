#include <gtest/gtest.h>

#include "config/built_in_strategies.hpp"
#include "core/loop/loop.hpp"
#include "sim/sim_arena.hpp"

namespace mirobridge::sim {
namespace {

constexpr double no_resistance = 1e-9;
const Vec2 half_robot{0.0375, 0.0375};

/// Steps robots that neither drive nor brake.
void glide(Physics& physics, Seconds duration) {
    for (Seconds time{}; time < duration; time += longest_drive_step) {
        for (std::size_t i = 0; i < physics.robot_count(); ++i) {
            Motion motion = physics.motion(i);
            motion.pose.position += motion.velocity * longest_drive_step.count();
            physics.aim(i, motion);
        }
        physics.step(longest_drive_step);
    }
}

TEST(Strike, SharesMomentumByMassAndTheBallThenSlidesDownToFiveSevenths) {
    const BallModel ball{.deceleration = no_resistance, .robot_bounce = 0.6, .robot_friction = 0, .robot_mass = 0.2};
    Physics physics({}, ball);
    physics.add_robot({{{-0.66, 0}}, {1, 0}});
    physics.ball().place({{-0.6, 0}});
    glide(physics, longest_drive_step);
    const double leaving = 1.6 * 0.2 / (0.2 + ball.mass);
    EXPECT_NEAR(physics.ball().state().velocity.x, leaving, 0.015);
    EXPECT_NEAR(physics.motion(0).velocity.x, 1 - leaving * ball.mass / 0.2, 1e-3);
    glide(physics, Seconds(0.3));
    EXPECT_NEAR(physics.ball().state().velocity.x, leaving * 5 / 7, 1e-3);
    EXPECT_NEAR(strike_gain(ball), leaving * 5 / 7, 1e-9);
}

TEST(Strike, ComesFromTheBodyAndNotFromTheAxle) {
    Physics physics({}, {});
    physics.add_robot({}, Chassis{half_robot, {0.01, 0}, 0});
    physics.ball().place({{0.2, 0}, {-0.4, 0}});
    double nearest = 1;
    for (int step = 0; step < 200; ++step) {
        physics.step(longest_drive_step);
        nearest = std::min(nearest, physics.ball().state().position.x);
    }
    EXPECT_NEAR(nearest, 0.01 + half_robot.x + Field{}.ball_radius, 0.001);
}

TEST(Rebound, LeavesTheWallFastAndSkidsDownToTheShareThatTheModelNames) {
    for (const double friction : {0.0, 0.1, 0.5}) {
        for (const double kept : {0.1, 0.4, 0.6, 0.9}) {
            const BallModel model{.deceleration = no_resistance, .wall_bounce = kept, .wall_friction = friction};
            const BallState after = off_wall({.velocity = {1, 0}}, {-1, 0}, model);
            EXPECT_GT(-after.velocity.x, kept);
            EXPECT_LE(-after.velocity.x, 1);
            EXPECT_NEAR(rolled(after, model, Seconds(1)).velocity.x, -kept, 1e-6) << friction;
        }
    }
}

TEST(Rolling, WithDragSlowsExponentiallyAtAnyStep) {
    const BallModel model{.deceleration = 0.1, .drag = 0.5};
    // v' = -0.1 - 0.5 v, from 1 m/s: it stops after 2 ln 6 seconds.
    EXPECT_NEAR(rolled({.velocity = {1, 0}}, model, Seconds(1)).velocity.x, 1.2 * std::exp(-0.5) - 0.2, 1e-12);
    BallState ball{.velocity = {1, 0}};
    for (int step = 0; step < 500; ++step) ball = rolled(ball, model, Seconds(0.01));
    EXPECT_NEAR(ball.position.x, 2 - 0.4 * std::log(6), 1e-9);
}

TEST(Prediction, FollowsTheSimulatorOffWallsAndCorners) {
    // None meets the end of a corner triangle, where a millimetre decides which board comes first.
    for (int degrees = 25; degrees < 150; degrees += 10) {
        const BallState start{{0.2, 0.25}, Angle::from_degrees(degrees).direction() * 1.5};
        Physics physics({}, {});
        physics.ball().place(start);
        for (int step = 0; step < 180; ++step) physics.step(Seconds(1.0 / 240));
        EXPECT_LT(distance(predict_ball(start, {}, {}, Seconds(0.75)).position, physics.ball().state().position), 0.01)
            << degrees;
    }
}

TEST(Push, AHeavierRobotOrOneWithMoreGripDrivesTheOtherBack) {
    const auto gain = [](double mass, double grip) {
        mirobridge::Setup setup;
        setup.bodies[{Team::blue, 0}].model.relative_mass = mass;
        setup.bodies[{Team::blue, 0}].model.grip = grip;
        Simulator simulator(setup, Seconds(0), 1);
        simulator.place({.ball = BallState{{0, 0.5}},
                         .robots = {{{{{-0.038, 0}}}, {Team::blue, 0}}, {{{{0.038, 0}}}, {Team::yellow, 0}}}});
        simulator.send(std::array{Command{{Team::blue, 0}, {}, {1, 1}}, Command{{Team::yellow, 0}, {}, {-1, -1}}});
        simulator.advance(Seconds(0.5));
        return simulator.truth().robots[0].pose.position.x + 0.038;
    };
    // Both sets of tyres slip, so the pair accelerates at (m1 g1 - m2 g2) / (m1 + m2).
    EXPECT_NEAR(gain(1, 5), 0, 0.002);
    EXPECT_NEAR(gain(1.5, 5), 1.0 * 0.25 / 2, 0.01);
    EXPECT_NEAR(gain(1, 4), -0.5 * 0.25 / 2, 0.01);
}

TEST(Pinch, ABallBetweenTwoRobotsPassesOnTheMomentumOfOneAndTurnsTheOtherIfItIsOffCentre) {
    for (const double aside : {0.0, 0.02}) {
        const BallModel model{.deceleration = no_resistance, .friction = no_resistance};
        Physics physics({}, model);
        physics.ball().place({});
        physics.add_robot({{{-0.06, 0}}, {1, 0}});
        physics.add_robot({{{0.0589, -aside}}});
        glide(physics, Seconds(0.02));
        const double robots = physics.motion(0).velocity.x + physics.motion(1).velocity.x;
        EXPECT_NEAR(model.robot_mass * robots + model.mass * physics.ball().state().velocity.x, model.robot_mass, 1e-4);
        EXPECT_GT(physics.motion(1).velocity.x, 0.3);
        // Its impulse is mass × speed, and the moment of inertia of a square is mass × side² / 6.
        const double spin = -aside * physics.motion(1).velocity.x * 6 / (0.075 * 0.075);
        EXPECT_NEAR(physics.motion(1).spin, spin, 0.3 * std::abs(spin) + 0.01);
    }
}

TEST(LookAhead, NeverShowsTheBallsCentreInsideARobot) {
    const auto blue = make_built_in_strategy("default");
    const auto yellow = make_built_in_strategy("chaser");
    SimArena arena({}, 1);
    Loop loop({}, arena, {blue.get(), yellow.get()});
    int near = 0;
    for (int frame = 0; frame < 60 * 60; ++frame) {
        loop.sense();
        loop.act();
        for (const RobotState& robot : loop.ahead().robots) {
            const Vec2 ball = robot.pose.to_local(loop.ahead().ball.value_or(BallState{{9, 9}}).position);
            const double apart = std::max(std::abs(ball.x), std::abs(ball.y));
            ASSERT_GT(apart, half_robot.x) << "frame " << frame;
            near += apart < 0.062 ? 1 : 0;
        }
    }
    EXPECT_GT(near, 300);
}

}  // namespace
}  // namespace mirobridge::sim
