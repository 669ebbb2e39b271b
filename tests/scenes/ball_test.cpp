#include <gtest/gtest.h>

#include <cstdio>

#include "stage.hpp"

namespace mirobridge::test {
namespace {

constexpr double g = 9.81;
const BallModel golf;

/// Per kilogram. A solid sphere's moment of inertia is 2/5 m r².
double energy_of(const BallState& ball) {
    const Vec2 rim = ball.velocity - ball.slip;
    return g * ball.height + (dot(ball.velocity, ball.velocity) + ball.climb * ball.climb) / 2 +
           (dot(rim, rim) + ball.twist * ball.twist) / 5;
}

TEST(BallInFlight, EachBounceRisesToTheRestitutionSquaredOfTheLast) {
    const double e = golf.floor_bounce;
    const double fall = std::sqrt(2 * 0.5 / g);
    double landing = fall;
    for (int bounce = 1; bounce <= 6; ++bounce) {
        const double rise = fall * std::pow(e, bounce);
        const BallState top = rolled({.height = 0.5}, golf, Seconds(landing + rise));
        EXPECT_NEAR(top.height, 0.5 * std::pow(e, 2 * bounce), 1e-12);
        EXPECT_NEAR(top.climb, 0, 1e-9);
        landing += 2 * rise;
    }
    EXPECT_TRUE(rolled({.height = 0.5}, golf, Seconds(fall * (1 + e) / (1 - e))).is_rolling());
}

TEST(BallInFlight, ASlidingBallRollsOnAtFiveSeventhsOfItsSpeed) {
    const BallState sliding{.velocity = {1.4, 0}, .slip = {1.4, 0}};
    const double until_grip = 2 * 1.4 / (7 * golf.friction * g);
    EXPECT_FALSE(rolled(sliding, golf, Seconds(0.99 * until_grip)).is_rolling());
    const BallState gripped = rolled(sliding, golf, Seconds(until_grip + 1e-12));
    EXPECT_TRUE(gripped.is_rolling());
    EXPECT_NEAR(gripped.velocity.x, 1, 1e-9);
    EXPECT_NEAR(gripped.position.x, 12 * 1.4 * 1.4 / (49 * golf.friction * g), 1e-9);
    EXPECT_NEAR(rolled(sliding, golf, Seconds(60)).position.x, gripped.position.x + 1 / (2 * golf.deceleration), 1e-9);
}

TEST(BallInFlight, EnoughBackspinBringsItBack) {
    // Angular momentum about the point of contact is kept: 7 v' = 5 v + 2 r ω.
    const BallState ball =
        rolled({.velocity = {0.5, 0}, .height = 0.2, .slip = {0.5 + 3, 0}}, {.deceleration = 1e-12}, Seconds(5));
    EXPECT_NEAR(ball.velocity.x, (5 * 0.5 - 2 * 3) / 7, 1e-9);
}

TEST(BallInFlight, TheResultDoesNotDependOnTheStep) {
    const BallState thrown{.velocity = {0.7, -0.2}, .height = 0.3, .climb = 1, .slip = {2, 1}};
    for (const int steps : {7, 240, 10000}) {
        BallState ball = thrown;
        for (int step = 1; step <= steps; ++step) {
            ball = rolled(ball, golf, Seconds(4.0 / steps));
            const BallState at_once = rolled(thrown, golf, Seconds(4.0 * step / steps));
            ASSERT_LT(distance(ball.position, at_once.position) + std::abs(ball.height - at_once.height), 1e-9);
        }
    }
}

TEST(BallInFlight, AWallTurnsSpinIntoSpeedAlongIt) {
    const Impact rough_wall{{-1, 0, 0}, {}, 0.6, 10};
    const BallState ball = rebounded({.velocity = {1, 0}, .height = 0.1, .slip = {1, 0}, .twist = 0.7}, rough_wall);
    EXPECT_NEAR(ball.velocity.x, -0.6, 1e-12);
    EXPECT_NEAR(ball.velocity.y, -0.7 * 2 / 7, 1e-12);
    EXPECT_NEAR(ball.twist, 0.7 * 2 / 7, 1e-12);
    // Topspin climbs.
    EXPECT_NEAR(rebounded({.velocity = {1, 0}, .height = 0.1}, rough_wall).climb, 2.0 / 7, 1e-12);
}

TEST(BallInFlight, NeverGainsEnergyFromWallsObstaclesOrParkedRobots) {
    const Scene scene{.obstacles = {disc({0.3, 0.2}, 0.1), slab({{-0.3, -0.4}, {-0.2, 0.3}}, 0.01)},
                      .ball = BallState{}};
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Random random(seed);
        sim::Physics physics({}, golf, &scene);
        physics.add_robot({{{0.1, -0.2}}});
        physics.ball().place(
            {{}, {random.within(6), random.within(6)}, {}, 0.2, random.within(2), {random.within(3), 0}});
        for (int step = 0; step < 1000; ++step) {
            const double before = energy_of(physics.ball().state());
            physics.step(longest_drive_step);
            ASSERT_LT(energy_of(physics.ball().state()), before + g * 0.002) << seed;
            ASSERT_GT(physics.obstacles()->clearance_from_obstacles(physics.ball().state().position).distance, 0.015)
                << seed;
        }
    }
}

TEST(BallInFlight, ClearsARobotThatWouldStopItOnTheFloor) {
    for (const double climb : {0.0, 2.0}) {
        sim::Physics physics({}, golf);
        physics.add_robot({});
        physics.ball().place({.position = {-0.3, 0}, .velocity = {1.5, 0}, .climb = climb});
        for (int step = 0; step < 96; ++step) physics.step(longest_drive_step);
        EXPECT_EQ(physics.ball().state().position.x > 0.2, climb > 0);
    }
}

TEST(Leg, AKickKeepsMomentumAndPartsFootAndBallAsRestitutionSays) {
    // The foot meets the ball at the bottom of its swing, dead centre.
    const double radius = Field{}.ball_radius;
    const Leg leg{.ahead = 0.2, .height = 0.5 + radius, .length = 0.5, .foot_mass = 0.1, .acceleration = 1};
    const BallState at_rest{{leg.ahead + radius + leg.foot_radius, 0}};
    BallPhysics ball({}, golf);
    ball.place(at_rest);
    std::array robots{MovingBox(Chassis{{0.03, 0.03}})};
    std::array legs{MovingLeg{0, leg, -0.001, 1.5 / leg.length}};
    ball.step(Seconds(0.001), robots, legs);
    const double foot = legs[0].rate * leg.length;
    const double kicked = ball.state().velocity.x;
    EXPECT_NEAR(leg.foot_mass * foot + golf.mass * kicked, leg.foot_mass * 1.5, 2e-4);
    EXPECT_NEAR(kicked - foot, leg.bounce * 1.5, 4e-3);
    EXPECT_FALSE(ball.state().is_rolling());
}

TEST(Kicker, HitsItsTargetInNineOfTenThrows) {
    mirobridge::Setup setup = setup_of("kick");
    int hits = 0;
    for (std::uint64_t seed = 1001; seed <= 1100; ++seed) {
        Random random(seed);
        Scene scene = *setup.scene;
        scene.robots[0].start = {{random.uniform(-0.4, -0.1), random.within(0.3)},
                                 Angle::from_degrees(random.within(45))};
        const Vec2 from{random.uniform(0.3, 0.6), random.within(0.4)};
        const Vec2 velocity = unit(Vec2{-0.1, random.within(0.3)} - from) * random.uniform(0.25, 0.5);
        scene.ball = {from, velocity, {}, random.uniform(0.3, 0.5), random.within(0.5), velocity};
        setup.scene = std::make_shared<const Scene>(scene);
        const Target& target = scene.targets[0];
        // Only a ball that the leg has sent back that fast counts, and not the throw itself.
        hits += std::ranges::any_of(
                    film(setup, "kicker", 3.5, seed),
                    [&](const World& world) {
                        const Vec3 centre = raised(world.ball->position, world.ball->height + setup.field.ball_radius);
                        return world.ball->velocity.x > 1 && length(centre - target.centre) < target.radius;
                    })
                    ? 1
                    : 0;
    }
    std::printf("%d hits\n", hits);
    EXPECT_GE(hits, 90);
}

}  // namespace
}  // namespace mirobridge::test
