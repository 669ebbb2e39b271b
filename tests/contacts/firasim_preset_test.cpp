// Each expected value was measured in FIRASim (commit 8955749, default settings), with the same commands.
#include <gtest/gtest.h>

#include "config/lab.hpp"
#include "core/control/motor_map.hpp"
#include "sim/simulator.hpp"
#include "tools/app/runtime/roster.hpp"

namespace mirobridge::test {
namespace {

class FirasimPreset : public testing::Test {
protected:
    static constexpr RobotId driven{Team::blue, 0};
    static constexpr RobotId standing{Team::yellow, 0};
    static constexpr BallState out_of_the_way{{0, 0.5}};

    void start(const BallState& ball, std::vector<RobotState> robots = {}) {
        simulator.emplace(setup, setup.sensing.delay, 1);
        simulator->place({.ball = ball, .robots = std::move(robots)});
    }
    World run(double seconds, WheelSpeeds wheels = {}) {
        const std::array commands{Command{driven, wheels, steady_throttle(setup.bodies[driven].model, wheels)}};
        simulator->send(commands);
        simulator->advance(Seconds(seconds));
        return simulator->truth();
    }
    static RobotState at(RobotId id, double x, double degrees = 0) {
        return {{{{x, 0}, Angle::from_degrees(degrees)}}, id};
    }
    /// Within 15 %, or within 0.03 of a figure that is near zero.
    static void expect_as_in_firasim(double ours, double its) {
        std::cout << "ours " << ours << ", FIRASim " << its << '\n';
        EXPECT_NEAR(ours, its, std::abs(its) < 0.03 ? 0.03 : 0.15 * std::abs(its));
    }

    mirobridge::Setup setup = runtime::make_roster(config::load_lab("", {"physics=firasim"})).setup;
    std::optional<sim::Simulator> simulator;
};

TEST_F(FirasimPreset, ARobotSpeedsUpSlowlyAndBrakesHard) {
    start(out_of_the_way, {at(driven, -0.6)});
    expect_as_in_firasim(run(0.5, {1.5, 1.5}).find(driven)->pose.position.x + 0.6, 0.15);
    run(0.5, {1, 1});
    expect_as_in_firasim(run(0.08, {-1, -1}).find(driven)->speed(), 0.574);
}

TEST_F(FirasimPreset, ARobotDoesNotSteerWhileBothMotorsAreAtTheirLimit) {
    start(out_of_the_way, {at(driven, -0.6)});
    expect_as_in_firasim(run(0.38, {0.5, 1}).find(driven)->pose.heading.radians(), 0);
    expect_as_in_firasim(run(0.45, {0.5, 1}).find(driven)->spin, 6.25);
}

TEST_F(FirasimPreset, ARobotSpinsAtItsWheelsSpeedOnATrackOf80Millimetres) {
    start(out_of_the_way, {at(driven, 0)});
    expect_as_in_firasim(run(0.16, {-2, 2}).find(driven)->spin, 22.4);
    expect_as_in_firasim(run(0.64, {-2, 2}).find(driven)->spin, 52);
    expect_as_in_firasim(setup.bodies[driven].model.track, 0.08);
}

TEST_F(FirasimPreset, OurControllerSpeedsUpAsHardAsARawCommandAndStillSteers) {
    Driver driver(setup.bodies[driven], Feedback::simulated, setup.sensing, {});
    EXPECT_NEAR(driver.limits().hardest_acceleration, 1.26, 0.05);
    start(out_of_the_way, {at(driven, -0.6)});
    const auto drive_for = [&](int frames, WheelSpeeds wanted) {
        for (int frame = 0; frame < frames; ++frame) {
            const Seconds now = simulator->time();
            const Motion ahead = driver.ahead(*simulator->truth().find(driven), now);
            simulator->send(std::array{Command{driven, wanted, driver.command(now, ahead, wanted)}});
            simulator->advance(Seconds(1.0 / 60));
        }
        return *simulator->truth().find(driven);
    };
    EXPECT_NEAR(drive_for(30, {1.5, 1.5}).speed(), 1.26 * (0.5 - 0.016), 0.03);
    EXPECT_NEAR(drive_for(15, {1.4, 1.6}).spin, 0.2 / 0.08, 0.3);
}

TEST_F(FirasimPreset, TheBallRollsFar) {
    start({{-0.6, 0}, {0.7, 0}});
    expect_as_in_firasim(0.7 - run(1).ball->velocity.x, 0.076);
}

TEST_F(FirasimPreset, AWallTakesMostOfTheBallsSpeed) {
    start({{0, 0.6}, {0, 1}});
    expect_as_in_firasim(-run(0.25).ball->velocity.y, 0.27);
    start({{-0.5, 0.6}, {0.687, 0.687}});
    const Vec2 glancing = run(0.4).ball->velocity;
    expect_as_in_firasim(glancing.x, 0.495);
    expect_as_in_firasim(glancing.y, -0.185);
}

TEST_F(FirasimPreset, AStillRobotStopsTheBallDead) {
    start({{0, 0}, {1, 0}}, {at(standing, 0.2)});
    expect_as_in_firasim(run(0.5).ball->velocity.x, 0);
}

TEST_F(FirasimPreset, AStruckBallStaysOnTheRobot) {
    start({}, {at(driven, -0.65)});
    const World world = run(1.3, {1, 1});
    expect_as_in_firasim(world.ball->velocity.x, 0.97);
    expect_as_in_firasim(world.ball->position.x - world.find(driven)->pose.position.x, 0.059);
}

TEST_F(FirasimPreset, ASpinKickIsWeak) {
    for (const auto& [ball, speed] : {std::pair{Vec2{0.07, 0}, 0.31}, {{0.062, 0}, 0.498}, {{0.06, 0.02}, 0.522}}) {
        start({ball}, {at(driven, 0)});
        expect_as_in_firasim(length(run(0.72, {-1, 1}).ball->velocity), speed);
    }
}

TEST_F(FirasimPreset, AStillRobotCannotBePushedAway) {
    for (const auto& [degrees, metres] : {std::pair{0, 0.002}, {90, 0.0002}}) {
        start(out_of_the_way, {at(driven, -0.076), at(standing, 0, degrees)});
        expect_as_in_firasim(run(1, {1, 1}).find(standing)->pose.position.x, metres);
    }
}

}  // namespace
}  // namespace mirobridge::test
