#include <gtest/gtest.h>

#include "core/control/drive_stepper.hpp"
#include "core/control/motor_map.hpp"
#include "core/loop/loop.hpp"
#include "core/strategy/actions.hpp"
#include "radio/calibration/calibrate_body.hpp"
#include "tests/lab/direct_lab.hpp"
#include "tests/support/scratch.hpp"

namespace mirobridge::test {
namespace {

constexpr RobotId blue_0{Team::blue, 0};

Motion after(const DriveModel& model, Throttle throttle, double seconds) {
    ThrottleHistory history;
    history.add(Seconds(0), throttle);
    SpeedLoopState loop;
    return driven(model, {}, loop, history, Seconds(0), Seconds(seconds));
}

DriveModel sticky_model() {
    DriveModel model;
    for (WheelModel* wheel : {&model.left, &model.right}) {
        wheel->friction = 0.3;
        wheel->forward.breakaway = wheel->backward.breakaway = 0.35;
    }
    return model;
}

TEST(DriveModel, ReachesSixtyThreePercentOfItsSpeedInOneLag) {
    EXPECT_NEAR(after({}, {0.2, 0.2}, 0.08).speed(), 0.3 * (1 - std::exp(-1)), 0.001);
}

TEST(DriveModel, AcceleratesNoHarderThanItsGrip) {
    EXPECT_NEAR(after({}, {1, 1}, 0.1).speed(), 0.5, 0.02);
}

TEST(DriveModel, AWheelAtRestNeedsMoreThrottleThanOneThatTurns) {
    const DriveModel model = sticky_model();
    EXPECT_EQ(after(model, {0.3, 0.3}, 1).speed(), 0);
    DriveStepper stepper(model);
    WheelSpeeds speeds{0.3, 0.3};
    for (int step = 0; step < 240; ++step) speeds = stepper.accelerated(speeds, {0.3, 0.3}, longest_drive_step);
    EXPECT_NEAR(speeds.left, 0.3 * 1.5 - 0.3, 1e-3);
}

DriveModel speed_controlled(const SpeedLoop& loop, double lag = 0.02) {
    DriveModel model{.speed_loop = loop};
    model.left = model.right = {SpeedCurve::straight(4), SpeedCurve::straight(4), 0.05, Seconds(lag)};
    return model;
}

/// How far a robot with no throttle gives way in a second to a push of `acceleration`.
double pushed(const DriveModel& model, double acceleration, SpeedLoopState* loop = nullptr) {
    DriveStepper stepper(model);
    WheelSpeeds speeds;
    double way = 0;
    for (int step = 0; step < 240; ++step) {
        speeds = stepper.accelerated(speeds, {}, longest_drive_step);
        way += speeds.left / 240;
        speeds = {speeds.left + acceleration / 240, speeds.right + acceleration / 240};
    }
    if (loop != nullptr) *loop = stepper.loop();
    return way;
}

TEST(DriveModel, AWheelAtRestResistsAPushByItsStaticFrictionAndNoMore) {
    DriveModel model = sticky_model();
    model.grip = 10;
    const double static_friction = 0.35 * 1.5 / 0.08;
    EXPECT_EQ(pushed(model, 0.95 * static_friction), 0);
    EXPECT_GT(pushed(model, 1.05 * static_friction), 0.1);
    // With no friction, only the motor's own braking resists: the speed settles at acceleration × lag.
    EXPECT_NEAR(pushed({}, 0.5), 0.5 * 0.08 * (1 - 0.08), 0.003);
}

TEST(SpeedLoop, ReachesItsSetSpeedWhateverTheFrictionAndFollowsItsRamp) {
    const DriveModel model = speed_controlled({.ramp = 2});
    EXPECT_NEAR(after(model, {0.25, 0.25}, 1.5).speed(), 1, 1e-3);
    EXPECT_NEAR(after(model, {0.25, 0.25}, 0.4).speed() - after(model, {0.25, 0.25}, 0.3).speed(), 0.2, 0.01);
}

TEST(SpeedLoop, OvershootsAsASecondOrderSystemDoes) {
    DriveModel model = speed_controlled({.feedforward = 0, .integral_time = Seconds(0.04)}, 0.04);
    model.left.friction = model.right.friction = 0;
    // Its natural frequency is 25 rad/s and its damping 0.5, so it peaks 16.3 % over after 145 ms.
    EXPECT_NEAR(after(model, {0.025, 0.025}, 0.145).speed(), 0.1163, 0.001);
}

TEST(SpeedLoop, AcceleratesAtItsGripHoweverShortItsLag) {
    EXPECT_NEAR(after(speed_controlled({}, 0.005), {1, 1}, 0.3).speed(), 1.5, 0.01);
}

TEST(SpeedLoop, HoldsItsPlaceUpToItsGripAndDoesNotWindUp) {
    const DriveModel model = speed_controlled({});
    EXPECT_LT(std::abs(pushed(model, 0.9 * model.grip)), 0.03);
    SpeedLoopState loop;
    EXPECT_NEAR(pushed(model, model.grip + 1, &loop), 0.5, 0.1);
    // Its wheels stand while it slides at 1 m/s, which takes the effort of its grip, and its friction.
    EXPECT_LT(std::abs(loop.integrals.left), 2 * (0.02 * model.grip + 0.05));
}

TEST(MotorMap, InvertsTheCurveInBothDirections) {
    DriveModel model = sticky_model();
    model.right.backward = SpeedCurve::straight(2);
    const WheelSpeeds reached = wheel_speeds(after(model, steady_throttle(model, {0.4, -0.5}), 2), model.track);
    EXPECT_NEAR(reached.left, 0.4, 1e-3);
    EXPECT_NEAR(reached.right, -0.5, 1e-3);
}

TEST(MotorMap, ALimitKeepsTheCurveAndNanIsAStop) {
    EXPECT_EQ(limited({4, -2}, 1), (WheelSpeeds{1, -0.5}));
    EXPECT_EQ(limited({0.5, std::nan("")}, 1), WheelSpeeds{});
}

TEST(Driver, AStopIsZeroWhateverTheDeadZone) {
    Driver driver({sticky_model(), true}, Feedback::live, {Seconds(0.05)}, {});
    EXPECT_GT(driver.command(Seconds(0), {}, {0.02, 0.02}).left, 0.35);
    EXPECT_EQ(driver.command(Seconds(0.02), {.velocity{1, 0}}, {}), Throttle{});
}

TEST(Driver, LooksAheadOverTheCommandsInFlight) {
    Driver driver({}, Feedback::simulated, {Seconds(0.1)}, {});
    driver.command(Seconds(0), {}, {1, 1});
    // Sent 50 ms ago, it will have acted for 50 ms when the next takes effect, at three quarters of the grip or less.
    EXPECT_NEAR(driver.ahead({}, Seconds(0.05)).speed(), 0.15, 0.03);
}

TEST(Driver, AnUncalibratedRealRobotIsGentleUntilThatIsLifted) {
    const auto throttle = [](bool gentle) {
        return Driver({}, Feedback::none, {}, {.gentle = gentle}).command({}, {}, {9, 9}).left;
    };
    EXPECT_NEAR(throttle(true), 0.4 / 1.5, 1e-9);
    EXPECT_GT(throttle(false), 0.8);
}

class Shuttle final : public Strategy {
public:
    Orders decide(const Situation& situation) override {
        const Player& player = situation.players.at(0);
        if (distance(player.pose.position, target_) < 0.03) {
            target_ = -target_;
            ++arrivals;
        }
        return {go_to(player, target_)};
    }

    int arrivals = 0;

private:
    Vec2 target_{0.45, 0.3};
};

struct Play {
    int arrivals = 0;
    std::string notices;
    double top_speed = 0;
};

Play shuttle(DirectLab& lab, const Setup& setup, int seconds) {
    Shuttle strategy;
    Loop loop(setup, lab, {&strategy, nullptr});
    loop.apply(input::Arm{});
    Play play;
    for (int frame = 0; frame < 60 * seconds; ++frame) {
        loop.sense();
        loop.act();
        for (const Notice& notice : loop.take_notices()) play.notices += notice.text + "\n";
        play.top_speed = std::max(play.top_speed, length(lab.lab().truth().robots[0].velocity));
    }
    play.arrivals = strategy.arrivals;
    return play;
}

Setup calibrated(std::uint64_t seed) {
    DirectLab lab(lone_robot(seed));
    const radio::BodyCalibration body =
        radio::calibrate_body(lab, {}, 0, DirectLab::throttle_step, radio::twitch(lab, 0, DirectLab::throttle_step))
            .body;
    Setup setup{.sensing = body.sensing};
    setup.bodies[blue_0] = {body.model, true, DirectLab::throttle_step};
    return setup;
}

TEST(DriveMonitor, AnUncalibratedStickyRobotFindsItsDeadZoneAndStaysGentle) {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        DirectLab lab(lone_robot(seed));
        const Play play = shuttle(lab, {}, 25);
        EXPECT_GE(play.arrivals, 5) << "seed " << seed;
        EXPECT_LT(play.top_speed, 0.75) << "seed " << seed;
    }
}

TEST(DriveMonitor, FollowsASaggingBatteryAndNamesAWeakWheel) {
    const mirobridge::Setup setup = calibrated(4);
    DirectLab fresh(lone_robot(4));
    const Play healthy = shuttle(fresh, setup, 30);
    EXPECT_EQ(healthy.notices, "");

    twin::LabSettings worn = lone_robot(4);
    worn.battery = 0.85;
    DirectLab flat(worn);
    const Play sagging = shuttle(flat, setup, 30);
    EXPECT_CONTAINS(sagging.notices, "change its battery");
    EXPECT_GE(sagging.arrivals, healthy.arrivals * 0.8);

    worn = lone_robot(4);
    worn.left_motors = 0.75;
    DirectLab lame(worn);
    EXPECT_CONTAINS(shuttle(lame, setup, 30).notices, "blue 0 no longer fits its model");
}

/// The throttles for a robot that wants to drive, and is held where it is.
std::vector<double> throttles_when_held(Feedback feedback, Contact contact, int frames) {
    Driver driver({sticky_model(), true}, feedback, {Seconds(0.05)}, {});
    std::vector<double> throttles;
    for (int frame = 0; frame < frames; ++frame) {
        driver.watch(frame * DirectLab::period, {}, contact);
        throttles.push_back(driver.command(frame * DirectLab::period, {}, {1, 1}).left);
    }
    EXPECT_EQ(driver.take_finding(), std::nullopt);
    return throttles;
}

TEST(DriveMonitor, EasesOffAMotorThatStallsAgainstAWall) {
    const std::vector<double> throttles = throttles_when_held(Feedback::live, Contact::obstacle, 150);
    EXPECT_GT(throttles[80], 0.35);
    EXPECT_LE(throttles[120], 0.3);
}

TEST(DriveMonitor, APushIsNoStallUntilItHasLastedAsLongAsAStalemateMay) {
    for (const Contact contact : {Contact::pushing, Contact::pushed}) {
        const std::vector<double> throttles = throttles_when_held(Feedback::live, contact, 640);
        EXPECT_GT(std::ranges::min(std::span(throttles).first(590)), 0.35);
        EXPECT_LE(throttles.back(), 0.3);
    }
}

TEST(Driver, TreatsASimulatedRobotExactlyAsARealOne) {
    for (const Contact contact : {Contact::none, Contact::obstacle, Contact::pushing}) {
        EXPECT_EQ(throttles_when_held(Feedback::simulated, contact, 700),
                  throttles_when_held(Feedback::live, contact, 700));
    }
}

}  // namespace
}  // namespace mirobridge::test
