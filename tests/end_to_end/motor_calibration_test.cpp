#include "config/motor_calibration.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <csignal>

#include "core/strategy/figure_eight.hpp"
#include "tests/lab/direct_lab.hpp"
#include "tests/lab/prediction.hpp"
#include "tests/lab/twin_process.hpp"
#include "tools/testbed/twin/emulated_lab.hpp"

namespace mirobridge::test {
namespace {

struct Eight {
    double error = 0;  ///< m, RMS
    double speed = 0;  ///< m/s
};

/// Two laps by one body on an empty field, after five seconds to get going.
Eight drive_eight(const Scratch& folder, int seed, int body, std::vector<std::string> lab,
                  std::vector<std::string> options) {
    lab.insert(lab.end(), {"--robot", fmt::format("{0}:{0}", body), "--no-opponents", "--ball", "absent"});
    options.insert(options.end(), {"--strategy", "eight"});
    const TwinProcess twin(folder, seed, std::move(lab));
    const Outcome outcome = twin.run("real", 13, std::move(options));
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    std::vector<Pose> path = twin.truth(fmt::format("blue {}", body));
    path.resize(13 * 60);
    path.erase(path.begin(), path.begin() + 5 * 60);
    double squares = 0;
    for (const Pose& pose : path) squares += std::pow(FigureEight().distance_from(pose.position), 2);
    return {std::sqrt(squares / static_cast<double>(path.size())), path_length(path) / 8};
}

class TenSeeds : public testing::TestWithParam<int> {};

// Each seed calibrates one robot on a full field, through video and serial bytes, and prints its figures.
TEST_P(TenSeeds, AMinuteOfCalibrationPredictsTheRobotAndDrivesAFigureOfEight) {
    const int seed = GetParam();
    const int body = seed % 3;
    const bool miswired = seed % 2 == 1;
    const std::vector<std::string> wiring =
        miswired ? std::vector<std::string>{"--miswire"} : std::vector<std::string>{};
    const auto stream = static_cast<std::uint64_t>(seed);
    const int address = twin::address_of({.seed = stream, .miswired = miswired}, body);
    const Scratch folder;
    const Outcome outcome =
        TwinProcess(folder, seed, wiring).calibrate("motors", {"--arm", "--address", std::to_string(address)});
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_CONTAINS(outcome.output, fmt::format("address {} is blue {}", address, body));
    EXPECT_CONTAINS(folder.read(fmt::format("lab.motors-{}.svg", address)), "<polyline");
    const double took = number_after(outcome.output, "took ");
    EXPECT_LE(took, 60);

    const radio::BodyCalibration found =
        config::load_lab(folder.path("lab.yaml")).calibration.motors.get().own.bodies.at(address);
    const double delay_error = (found.sensing.delay - twin::draw_secrets({.seed = stream}).delay).count();
    EXPECT_LE(std::abs(delay_error), 0.5 / 60);
    const PredictionMiss miss = prediction_miss(lone_robot(stream, body), found.model, found.sensing);
    const PredictionMiss typical = prediction_miss(lone_robot(stream, body), {}, {});
    EXPECT_LE(miss.quarter_second, 0.005);
    EXPECT_LE(miss.second, 0.03);
    EXPECT_GE(typical.quarter_second, 5 * miss.quarter_second);
    EXPECT_GE(typical.second, 5 * miss.second);

    const Eight eight = drive_eight(folder, seed, body, wiring, {});
    EXPECT_LE(eight.error, 0.015);
    EXPECT_NEAR(eight.speed, 0.8, 0.03);
    const Eight unpredicted = drive_eight(folder, seed, body, wiring, {"--set", "control.predict=false"});
    const Eight uncalibrated = drive_eight(Scratch(), seed, body, {}, {"--set", "control.gentle=false"});
    fmt::print(
        "seed {}: {:.1f} s, delay off by {:.1f} ms, loss {:.3f}; at {:.2f} m/s missed by {:.1f} and {:.1f} mm "
        "(uncalibrated {:.0f} and {:.0f}); "
        "eight {:.1f} mm at {:.2f} m/s (no prediction {:.1f} at {:.2f}, uncalibrated {:.1f} at {:.2f})\n",
        seed, took, 1000 * delay_error, found.sensing.loss, miss.mean_speed, 1000 * miss.quarter_second,
        1000 * miss.second, 1000 * typical.quarter_second, 1000 * typical.second, 1000 * eight.error, eight.speed,
        1000 * unpredicted.error, unpredicted.speed, 1000 * uncalibrated.error, uncalibrated.speed);
}

INSTANTIATE_TEST_SUITE_P(CalibrateMotors, TenSeeds, testing::Range(1, 11));

double shadow_error(const Scratch& folder, std::vector<std::string> lab) {
    lab.insert(lab.end(), {"--robot", "2:2", "--no-opponents", "--ball", "absent"});
    return number_after(TwinProcess(folder, 5, std::move(lab)).run("real", 12, {"--strategy", "eight"}).output,
                        "shadow error ");
}

TEST(CalibratedLab, TheShadowErrorRisesWithAWeakWheelAndADeadRobotKeepsItsCalibration) {
    const Scratch folder;
    ASSERT_EQ(TwinProcess(folder, 5).calibrate("motors", {"--arm", "--address", "2"}).status, 0);
    const double healthy = shadow_error(folder, {});
    const double lame = shadow_error(folder, {"--left-motors", "0.85"});
    fmt::print("shadow error {} mm, and {} mm with a weak wheel\n", healthy, lame);
    EXPECT_GT(lame, 3 * healthy);

    const TwinProcess flat(folder, 5, {"--battery", "0.1"});
    const std::string before = folder.read("lab.calibration.yaml");
    const Outcome outcome = flat.calibrate("motors", {"--arm", "--address", "2"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_CONTAINS(outcome.errors, "address 2: no robot moved");
    EXPECT_EQ(folder.read("lab.calibration.yaml"), before);
}

TEST(CalibratedLab, AfterAChangeOfColourAndASubstitutionTheTeamPlaysWithNoNewCalibration) {
    const Scratch folder;
    const Outcome calibration =
        TwinProcess(
            folder, 7,
            {"--miswire", "--no-opponents", "--robot", "0:0", "--robot", "1:1", "--robot", "2:2", "--robot", "3:3"})
            .calibrate("motors", {"--arm", "--address", "0", "--address", "1", "--address", "2", "--address", "3"});
    ASSERT_EQ(calibration.status, 0) << calibration.errors;
    EXPECT_CONTAINS(calibration.output, "reversed");

    const TwinProcess twin(folder, 7,
                           {"--miswire", "--team", "yellow", "--robot", "0:0", "--robot", "1:1", "--robot", "2:3"});
    const Outcome game = twin.run("real", 40, {"--set", "radio.roster.2=3"});
    EXPECT_GE(number_after(game.output, "yellow "), 2) << game.output << game.errors;
    EXPECT_EQ(game.errors.find("no longer fits"), std::string::npos) << game.errors;
    EXPECT_GT(path_length(twin.truth("yellow 2")), 5);
}

TEST(CalibrateMotors, NeedsArmAndCanBeInterruptedWithNothingChanged) {
    const Scratch folder;
    const TwinProcess twin(folder, 1);
    const std::string before = folder.read("lab.calibration.yaml");
    EXPECT_EQ(twin.calibrate("motors").status, 2);

    Process calibration({"calibrate", "motors", "--lab", twin.lab_file(), "--arm"});
    ASSERT_TRUE(eventually([&] { return calibration.errors().find("spinning") != std::string::npos; }));
    calibration.signal(SIGINT);
    EXPECT_EQ(calibration.wait(), 1);
    EXPECT_CONTAINS(calibration.errors(), "interrupted, with the wheels stopped");
    EXPECT_EQ(folder.read("lab.calibration.yaml"), before);
}

TEST(CalibrateMotors, AShuffledTeamThatWasPairedInPartIsWarnedOfAndThenFinished) {
    const Scratch folder;
    const TwinProcess twin(folder, 1, {"--miswire"});
    const std::string address = std::to_string(twin::address_of({.seed = 1, .miswired = true}, 2));
    ASSERT_NE(address, "2");
    ASSERT_EQ(twin.calibrate("motors", {"--arm", "--pair-only", "--address", address}).status, 0);
    EXPECT_CONTAINS(twin.run("real", 1, {"--strategy", "still"}).errors, "has no radio address");
    const Outcome outcome = twin.calibrate("motors", {"--arm", "--pair-only"});
    for (const char* top : {"is blue 0", "is blue 1", "is blue 2"}) EXPECT_CONTAINS(outcome.output, top);
}

TEST(CalibrateBall, FindsTheTwinsDecelerationAndBounceWithinTenPercent) {
    for (int seed = 1; seed <= 3; ++seed) {
        const Scratch folder;
        const Outcome outcome = TwinProcess(folder, seed, {"--ball", "rolled"}).calibrate("ball");
        ASSERT_EQ(outcome.status, 0) << outcome.errors;
        const BallModel found = config::load_lab(folder.path("lab.yaml")).calibration.ball.get();
        const twin::BallDesign truth = twin::draw_secrets({.seed = static_cast<std::uint64_t>(seed)}).ball;
        // A solid sphere, whose angular momentum about the floor is kept in the skid after the wall.
        const double topspin = std::max(2.0 / 7, 1 - 2.5 * truth.wall_friction * (1 + truth.wall_bounce));
        const double kept = (5 * truth.wall_bounce - 2 * topspin) / 7;
        const double slowing = found.deceleration + 0.6 * found.drag;
        fmt::print("seed {}: deceleration {:.3f} of {:.3f}, bounce {:.3f} of {:.3f}\n", seed, slowing,
                   truth.deceleration, found.wall_bounce, kept);
        EXPECT_NEAR(slowing / truth.deceleration, 1, 0.1);
        EXPECT_NEAR(found.wall_bounce / kept, 1, 0.1);
    }
}

}  // namespace
}  // namespace mirobridge::test
