#include <fmt/core.h>
#include <gtest/gtest.h>

#include "core/statistics.hpp"
#include "core/strategy/actions.hpp"
#include "core/strategy/avoidance.hpp"
#include "core/strategy/skills.hpp"
#include "tests/lab/calibrated_robot.hpp"
#include "tests/lab/lab_kinds.hpp"
#include "tests/lab/prediction.hpp"

namespace mirobridge::test {
namespace {

class Solo final : public Strategy {
public:
    using Skill = std::function<WheelSpeeds(const Situation&, const Player&)>;

    explicit Solo(Skill skill) : skill_(std::move(skill)) {}
    Orders decide(const Situation& situation) override { return {skill_(situation, situation.players.at(0))}; }
    bool lines_up() const override { return false; }

private:
    Skill skill_;
};

/// The highest speed while it drives from corner to corner.
double top_speed_in_play(const CalibratedRobot& robot) {
    Solo dash([target = Vec2{0.66, 0.56}](const Situation& situation, const Player& player) mutable {
        if (distance(player.pose.position, target) < 0.03) target = -target;
        return brake_for_walls(situation.field, player, go_to(player, target));
    });
    double top = 0;
    const auto watch = [&](const Loop&, const World& truth) { top = std::max(top, length(truth.robots[0].velocity)); };
    EXPECT_EQ(robot.play(dash, Seconds(8), watch), "");
    return top;
}

/// The furthest that it stands from each of some poses, three seconds after it was sent there front first.
double worst_arrival(const CalibratedRobot& robot) {
    const auto pose_at = [](Seconds time) {
        const double leg = std::floor(time.count() / 3);
        return Pose{Angle::from_radians(2.4 * leg).direction() * 0.35, Angle::from_radians(4 * leg)};
    };
    Solo tour([&](const Situation& situation, const Player& player) {
        return go_to_pose(situation, player, pose_at(situation.time), 0, {}, Lead::front);
    });
    double worst = 0;
    std::vector<double> turns;
    const auto watch = [&](const Loop& loop, const World& truth) {
        if (std::fmod(loop.world().time.count(), 3) < 2.9) return;
        const Pose wanted = pose_at(loop.world().time);
        worst = std::max(worst, distance(truth.robots[0].pose.position, wanted.position));
        turns.push_back((truth.robots[0].pose.heading - wanted.heading).size());
    };
    EXPECT_EQ(robot.play(tour, Seconds(15.5), watch), "");
    EXPECT_LT(median(turns), 0.15);
    return worst;
}

class EachKindOfLab : public testing::TestWithParam<std::tuple<TypicalLab, int>> {};

// One robot on a full field, with poses in place of video. It prints the manual's figures.
TEST_P(EachKindOfLab, IsCalibratedInAMinuteAndThenPredictedAndDriven) {
    const auto& [kind, seed] = GetParam();
    const twin::LabSettings settings = kind.settings(seed);
    const CalibratedRobot robot(settings, seed % 3);
    const DriveModel& model = robot.report.body.model;
    const Sensing& sensing = robot.report.body.sensing;
    const twin::BodyDesign body = twin::draw_body(settings.seed, seed % 3, kind.robots, {0.075, 0.075}, false);
    const twin::Secrets secrets = twin::draw_secrets(settings);
    EXPECT_LT(robot.took.count(), 62);
    // In a radio outage it drives on, and may touch something.
    if (!kind.has_webcam_and_wifi) {
        EXPECT_GT(robot.nearest_wall, 0.0375);
        EXPECT_GT(robot.nearest_robot, 0.075 * std::sqrt(2));
    }

    ASSERT_EQ(model.speed_loop.has_value(), body.firmware.has_value());
    if (body.firmware && body.firmware->ramp) {
        EXPECT_NEAR(model.speed_loop->ramp, *body.firmware->ramp, 0.3);
    }
    const double delay_error = (sensing.delay - robot.link.mean_delay()).count();
    const double loss_error = sensing.loss - robot.link.loss();
    EXPECT_LT(std::abs(delay_error), 0.5 / twin::usual_rate(settings.camera));
    EXPECT_LT(std::abs(loss_error), kind.has_webcam_and_wifi ? 0.05 : 0.03);
    EXPECT_NEAR(sensing.jitter.count(), secrets.jitter.count(), 0.012);
    // The rows are read from +y down, over a little more than the field's width.
    const double shutter = -0.9 * secrets.readout.count() / settings.field.width;
    EXPECT_NEAR(sensing.shutter.y, shutter, kind.has_webcam_and_wifi ? 0.012 : 0.001);

    const PredictionMiss miss = prediction_miss(robot.alone, model, sensing);
    const EightResult eight = robot.drive_eight(FigureEight());
    const double arrival = worst_arrival(robot);
    EXPECT_LT(robot.report.check.second, kind.check);
    EXPECT_LT(miss.second, kind.prediction);
    EXPECT_LT(eight.error, kind.eight);
    EXPECT_GT(eight.speed, 0.74);
    EXPECT_LT(eight.shadow, kind.shadow);
    EXPECT_LT(arrival, kind.has_webcam_and_wifi ? 0.02 : 0.005);
    fmt::print(
        "{} {}: {:.0f} s, delay {:+.1f} ms, loss {:+.1f}, jitter {:+.0f} ms, shutter {:+.0f} ms/m, check {:.0f} mm, "
        "hard drive {:.1f} and {:.0f} mm, eight {:.1f} mm, shadow {:.0f} mm, arrival {:.1f} mm\n",
        kind.name, seed, robot.took.count(), 1000 * delay_error, 100 * loss_error,
        1000 * (sensing.jitter - secrets.jitter).count(), 1000 * (sensing.shutter.y - shutter),
        1000 * robot.report.check.second, 1000 * miss.quarter_second, 1000 * miss.second, 1000 * eight.error,
        1000 * eight.shadow, 1000 * arrival);

    if (kind.robots != twin::DriveKind::fast) return;
    const EightResult fast = robot.drive_eight(FigureEight::fast());
    const double top_speed = top_speed_in_play(robot);
    EXPECT_LT(fast.error, 0.01);
    EXPECT_NEAR(fast.speed, 1.2, 0.03);
    EXPECT_GT(top_speed, 2.5);
    fmt::print("{} {}: sprint {:.2f} m/s, in play {:.2f} m/s, eight at 1.2 m/s {:.1f} mm\n", kind.name, seed,
               robot.report.sprint_speed, top_speed, 1000 * fast.error);
}

INSTANTIATE_TEST_SUITE_P(OneSeed, EachKindOfLab, testing::Combine(testing::ValuesIn(typical_labs), testing::Values(1)));
// For the manual. Seeds above 200 were not used in tuning.
INSTANTIATE_TEST_SUITE_P(DISABLED_SixSeeds, EachKindOfLab,
                         testing::Combine(testing::ValuesIn(typical_labs), testing::Values(1, 2, 3, 201, 202, 203)));

}  // namespace
}  // namespace mirobridge::test
