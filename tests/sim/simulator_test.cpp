#include <gtest/gtest.h>

#include "config/built_in_strategies.hpp"
#include "config/field_file.hpp"
#include "core/loop/loop.hpp"
#include "core/referee/kick_off.hpp"
#include "sim/mixed_arena.hpp"
#include "sim/sim_arena.hpp"
#include "tests/lab/direct_lab.hpp"

namespace mirobridge::sim {
namespace {

constexpr RobotId blue_0{Team::blue, 0};
constexpr RobotId yellow_0{Team::yellow, 0};
constexpr Seconds period = SimArena::period;
const BallState out_of_the_way{{-0.5, 0.5}};

World after(const World& start, Throttle throttle, double seconds, const Setup& setup = {}) {
    Simulator simulator(setup, Seconds(0), 1);
    simulator.place(start);
    const Command command{blue_0, {}, throttle};
    simulator.send({&command, 1});
    simulator.advance(Seconds(seconds));
    return simulator.truth();
}

bool inside_walls(const Field& field, Vec2 point, double margin) {
    const double x = std::abs(point.x);
    const double y = std::abs(point.y);
    if (y < field.goal.width / 2) return x < field.half_length() + field.goal.depth - margin;
    return distance_to_edge(field, point) > 0 && y < field.half_width() - margin &&
           x + y < field.half_length() + field.half_width() - field.corner - margin;
}

TEST(Simulator, AFreeRobotMovesExactlyAsItsModel) {
    ThrottleHistory history;
    history.add(Seconds(0), {0.3, 0.4});
    SpeedLoopState loop;
    const Motion expected = driven({}, {}, loop, history, Seconds(0), Seconds(1));
    const Motion simulated = after({.ball = out_of_the_way, .robots = {RobotState{}}}, {0.3, 0.4}, 1).robots[0];
    EXPECT_LT(distance(simulated.pose.position, expected.pose.position), 1e-4);
}

TEST(Simulator, RestartedInTheMiddleOfARampItCarriesOnAsBefore) {
    mirobridge::Setup setup;
    setup.bodies[{}].model.speed_loop = {.feedforward = 0.5, .ramp = 1};
    const Seconds delay{0.05};
    sim::Simulator first(setup, delay, 1);
    first.place({.ball = out_of_the_way, .robots = {RobotState{}}});
    PerRobot<ThrottleHistory> sent;
    World midway;
    for (int frame = 0; frame < 60; ++frame) {
        if (frame == 30) midway = first.truth();
        const Command command{.throttle = frame < 28 ? Throttle{0.5, 0.2} : Throttle{-0.3, 0.2}};
        sent[{}].add(first.time(), command.throttle);
        first.send({&command, 1});
        first.advance(Seconds(1.0 / 60));
    }
    sim::Simulator second(setup, delay, 2);
    second.restart(midway, sent);
    second.advance(Seconds(0.5));
    EXPECT_LT(distance(second.truth().robots[0].pose.position, first.truth().robots[0].pose.position), 1e-4);
}

TEST(RadioLink, HasTheDelayJitterLossAndBurstsThatWereMeasuredAndKeepsTheOrder) {
    const Sensing sensing{.loss = 0.1, .jitter = Seconds(0.04), .burst = Seconds(0.05)};
    constexpr int frames = 100000;
    sim::RadioLink link;
    Random random(1);
    std::vector<double> delays;
    int bursts = 0;
    std::optional<Seconds> last = Seconds(0);
    for (int frame = 0; frame < frames; ++frame) {
        const Seconds now{frame / 60.0};
        const std::optional<Seconds> arrival = link.arrival(now, Seconds(0.07), sensing, random);
        if (arrival) delays.push_back((*arrival - now).count());
        ASSERT_TRUE(!arrival || arrival >= last);
        bursts += last && !arrival ? 1 : 0;
        last = arrival;
    }
    const double lost = frames - static_cast<double>(delays.size());
    EXPECT_NEAR(lost / frames, 0.1, 0.01);
    EXPECT_NEAR(lost / bursts, 3, 0.2);
    std::ranges::sort(delays);
    for (const std::size_t tenth : {1U, 5U, 9U})
        EXPECT_NEAR(delays[delays.size() * tenth / 10], 0.05 + 0.004 * static_cast<double>(tenth), 0.001);
}

TEST(Simulator, AWallStopsARobotAtHalfItsSize) {
    const RobotState facing_wall{{{{0.3, 0}, Angle::from_degrees(90)}}};
    EXPECT_NEAR(after({.robots = {facing_wall}}, {1, 1}, 2).robots[0].pose.position.y, 0.65 - 0.0375, 0.001);
}

TEST(Simulator, OneRobotPushesAnother) {
    const World end =
        after({.ball = out_of_the_way, .robots = {RobotState{}, {{{{0.1, 0}}}, yellow_0}}}, {0.5, 0.5}, 1);
    EXPECT_GT(end.robots[1].pose.position.x, 0.25);
    EXPECT_NEAR(distance(end.robots[0].pose.position, end.robots[1].pose.position), 0.075, 0.002);
}

TEST(Simulator, TheBallSlowsAndBouncesAsItsModelSays) {
    const mirobridge::Setup setup{.ball = {.deceleration = 0.5, .wall_bounce = 0.5}};
    EXPECT_NEAR(after({.ball = BallState{{}, {0.5, 0}}}, {}, 2, setup).ball->position.x, 0.25, 1e-6);
    const mirobridge::Setup smooth{.ball = {.deceleration = 1e-9, .wall_bounce = 0.5}};
    EXPECT_NEAR(after({.ball = BallState{{0, 0.6}, {0, 2}}}, {}, 0.5, smooth).ball->velocity.y, -1, 1e-6);
}

TEST(Simulator, ACornerTriangleTurnsTheBallAlongTheEndWall) {
    const mirobridge::Setup elastic{.ball = {.deceleration = 0.01, .wall_bounce = 1}};
    const Vec2 velocity = after({.ball = BallState{{0.5, 0.61}, {1, 0}}}, {}, 0.3, elastic).ball->velocity;
    EXPECT_NEAR(Angle::of(velocity).degrees(), -90, 10);
}

TEST(Simulator, NoSpeedTakesTheBallThroughARobotOrAWall) {
    EXPECT_LT(after({.ball = BallState{{-0.3, 0}, {60, 0}}, .robots = {RobotState{}}}, {}, 0.01).ball->position.x, 0);
    for (int degrees = 0; degrees < 360; degrees += 7) {
        const World end = after({.ball = BallState{{}, Angle::from_degrees(degrees).direction() * 40}}, {}, 1);
        EXPECT_TRUE(inside_walls({}, end.ball->position, 0.02)) << degrees;
    }
}

TEST(Simulator, ABallPinchedAgainstAWallHoldsTheRobotOff) {
    const World end =
        after({.ball = BallState{{0, 0.62}}, .robots = {{{{{0, 0.5}, Angle::from_degrees(90)}}}}}, {1, 1}, 0.4);
    EXPECT_LE(end.ball->position.y, 0.65 - 0.021);
    EXPECT_GT(distance(end.ball->position, end.robots[0].pose.position), 0.055);
}

/// Steps robots that neither drive nor brake.
void coast(Physics& physics, std::size_t robots) {
    for (std::size_t i = 0; i < robots; ++i) {
        Motion motion = physics.motion(i);
        motion.pose.position += motion.velocity * longest_drive_step.count();
        motion.pose.heading = motion.pose.heading + Angle::from_radians(motion.spin * longest_drive_step.count());
        physics.aim(i, motion);
    }
    physics.step(longest_drive_step);
}

TEST(Physics, APushKeepsMomentumAndLeavesBothAtHalfTheSpeed) {
    Physics physics({}, {}, nullptr, {.bounce = 0});
    physics.ball().place(out_of_the_way);
    physics.add_robot({{{-0.3, 0}}, {1, 0}});
    physics.add_robot({{{-0.1, 0}}});
    for (int step = 0; step < 120; ++step) {
        coast(physics, 2);
        ASSERT_LT(distance(physics.motion(0).velocity + physics.motion(1).velocity, {1, 0}), 1e-4) << step;
    }
    EXPECT_NEAR(physics.motion(1).velocity.x, 0.5, 1e-3);
}

TEST(Physics, ABallPinchedBetweenTwoRobotsPassesTheMomentumOn) {
    const double touching = Field{}.robot_size / 2 + Field{}.ball_radius;
    Physics physics({}, {.mass = 1e-6, .robot_bounce = 0});
    physics.add_robot({{{-touching, 0}}, {0.4, 0}});
    physics.add_robot({{{touching, 0}}});
    for (int step = 0; step < 60; ++step) coast(physics, 2);
    EXPECT_NEAR(physics.motion(0).velocity.x, 0.2, 0.02);
    EXPECT_NEAR(physics.motion(0).velocity.x + physics.motion(1).velocity.x, 0.4, 1e-4);
}

TEST(Physics, NoCollisionOfRobotsMakesEnergy) {
    const Field field;
    Physics physics(field, {});
    physics.ball().place({{field.half_length() + field.goal.depth, 0}});
    Random random(1);
    const World start = kick_off_world(field, Side::left, Team::blue);
    for (const RobotState& robot : start.robots) {
        physics.add_robot({robot.pose, -2 * robot.pose.position + Vec2{0, random.within(0.1)}, random.within(10)});
    }
    const auto energy = [&] {
        double sum = 0;
        for (std::size_t i = 0; i < start.robots.size(); ++i) {
            const Motion& motion = physics.motion(i);
            sum += dot(motion.velocity, motion.velocity) + std::pow(motion.spin * field.robot_size, 2) / 6;
        }
        return sum;
    };
    const double first = energy();
    for (int step = 0; step < 1200; ++step) {
        const double before = energy();
        coast(physics, start.robots.size());
        ASSERT_LT(energy(), before + 1e-3 * first) << step;
    }
    EXPECT_LT(energy(), first / 2);
}

TEST(Physics, TheBallNeverGainsEnergyFromWallsOrParkedRobots) {
    const auto energy_of = [](const BallState& ball) {
        const Vec2 rim = ball.velocity - ball.slip;
        return 5 * dot(ball.velocity, ball.velocity) + 2 * (dot(rim, rim) + ball.twist * ball.twist);
    };
    for (int degrees = 0; degrees < 360; degrees += 13) {
        Physics physics({}, {.deceleration = 0.01, .wall_bounce = 1});
        for (const RobotState& robot : kick_off_world({}, Side::left, Team::blue).robots)
            physics.add_robot({robot.pose}, Chassis{{0.0375, 0.0375}});
        physics.ball().place({{}, Angle::from_degrees(degrees).direction() * 10});
        for (int step = 0; step < 480; ++step) {
            const double before = energy_of(physics.ball().state());
            physics.step(longest_drive_step);
            ASSERT_LE(energy_of(physics.ball().state()), before + 1e-9) << degrees;
            ASSERT_TRUE(inside_walls({}, physics.ball().state().position, 0.02)) << degrees;
        }
    }
}

TEST(Simulator, TwentyTwoRobotsThatPileUpDoNotSinkIntoEachOtherAndGetOutAgain) {
    const mirobridge::Setup setup{config::load_field("mirosot-large")};
    World ring{.ball = BallState{}};
    for (int i = 0; i < 22; ++i) {
        const Angle inward = Angle::from_degrees(i * 360.0 / 22);
        ring.robots.push_back(
            {{{inward.direction() * (i % 2 == 0 ? -0.5 : -0.7), inward}}, {both_teams.at(i % 2), i / 2}});
    }
    Simulator simulator(setup, Seconds(0), 1);
    simulator.place(ring);
    const auto drive = [&](double outward, int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            std::vector<Command> commands;
            for (const RobotState& robot : simulator.truth().robots) {
                const double throttle =
                    std::copysign(0.5, outward * dot(robot.pose.position, robot.pose.heading.direction()));
                commands.push_back({robot.id, {}, {throttle, throttle}});
            }
            simulator.send(commands);
            simulator.advance(period);
        }
        return simulator.truth().robots;
    };
    const std::vector<RobotState> pile = drive(-1, 180);
    for (const RobotState& a : pile) {
        EXPECT_LT(length(a.pose.position), 0.45);
        for (const RobotState& b : pile)
            EXPECT_TRUE(a.id == b.id || distance(a.pose.position, b.pose.position) > 0.072);
    }
    for (const RobotState& robot : drive(1, 120)) EXPECT_GT(length(robot.pose.position), 0.8) << name(robot.id);
}

TEST(Simulator, RobotsMissTheShareOfFramesThatWasMeasured) {
    Simulator simulator({.sensing = {.loss = 0.2}}, Seconds(0), 1);
    int missed = 0;
    for (int trial = 0; trial < 1000; ++trial) {
        simulator.forget_commands();
        simulator.place({.ball = out_of_the_way, .robots = {RobotState{}}});
        const Command command{blue_0, {}, {1, 1}};
        simulator.send({&command, 1});
        simulator.advance(period);
        missed += simulator.truth().robots[0].speed() == 0 ? 1 : 0;
    }
    EXPECT_NEAR(missed, 200, 40);
}

TEST(SimArena, PicturesAreNoisyAndShowACommandOnlyAfterTheDelay) {
    SimArena arena({.sensing = {.delay = 6 * period, .position_noise = 0.001}}, 1);
    arena.enter({.ball = out_of_the_way, .robots = {RobotState{}}});
    double squares = 0;
    for (int frame = 0; frame < 400; ++frame)
        squares += std::pow(arena.observe().observation->robots[0].pose.position.x, 2);
    EXPECT_NEAR(std::sqrt(squares / 400), 0.001, 0.0002);

    const Command spin{blue_0, {}, {-1, 1}};
    arena.drive({&spin, 1});
    for (int frame = 1; frame <= 6; ++frame)
        EXPECT_LT(arena.observe().observation->robots[0].pose.heading.size(), 0.06);
    arena.observe();
    EXPECT_GT(arena.observe().observation->robots[0].pose.heading.size(), 0.06);
}

TEST(SimArena, UnidentifiedRobotsOnTheRealFieldBecomeTheOtherTeam) {
    SimArena arena({}, 1);
    arena.enter({.robots = {RobotState{}}, .unidentified = {{0, {0.4, 0.2}}}});
    EXPECT_EQ(arena.truth().find(yellow_0)->pose.position, (Vec2{0.4, 0.2}));
}

World rough_game(std::uint64_t seed, int seconds) {
    const auto blue = make_built_in_strategy("default");
    const auto yellow = make_built_in_strategy("chaser");
    SimArena arena({}, seed);
    Loop loop({}, arena, {blue.get(), yellow.get()});
    for (int frame = 0; frame < 60 * seconds && !testing::Test::HasFailure(); ++frame) {
        loop.sense();
        loop.act();
        const World world = arena.truth();
        EXPECT_TRUE(inside_walls({}, world.ball->position, 0.01)) << "frame " << frame;
        for (const RobotState& robot : world.robots) {
            EXPECT_TRUE(inside_walls({}, robot.pose.position, 0.025)) << "frame " << frame;
            EXPECT_GT(distance(robot.pose.position, world.ball->position), 0.04) << "frame " << frame;
        }
    }
    return arena.truth();
}

TEST(SimArena, NothingLeavesTheFieldOrSwallowsTheBallAndASeedDecidesEverything) {
    const Vec2 ball = rough_game(1, 300).ball->position;
    EXPECT_EQ(rough_game(1, 300).ball->position, ball);
    EXPECT_NE(rough_game(2, 300).ball->position, ball);
}

TEST(MixedArena, ARealRobotIsSteeredRoundASimulatedOneAndPushesTheSimulatedBall) {
    struct Onward final : Strategy {
        Orders decide(const Situation& situation) override {
            const Player& player = situation.players.at(0);
            const double turn =
                (Angle::of(situation.ball->position - player.pose.position) - player.pose.heading).radians();
            return {wheel_speeds(0.3 * std::max(0.0, std::cos(turn)), 4 * turn, player.limits.track)};
        }
    } strategy;
    test::DirectLab lab(test::lone_robot(1));
    MixedArena arena({}, 1, lab, {blue_0});
    Loop loop({}, arena, {&strategy, nullptr});
    const Vec2 obstacle{-0.3, 0.01};
    arena.place({.ball = BallState{}, .robots = {{{{obstacle}}, yellow_0}}});
    loop.apply(input::Arm{});
    for (int frame = 0; frame < 600 && (frame == 0 || length(loop.world().ball->position) < 0.1); ++frame) {
        loop.sense();
        loop.act();
    }
    EXPECT_GE(length(loop.world().ball->position), 0.1);
    EXPECT_LT(distance(loop.world().find(yellow_0)->pose.position, obstacle), 0.005);
}

}  // namespace
}  // namespace mirobridge::sim
