#include "sim/refit.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "sim/comparison.hpp"
#include "tests/lab/calibrated_lab.hpp"

namespace mirobridge::test {
namespace {

using Part = sim::ModelPart::Kind;

sim::Refit refit_to(const PlayLog& log, const mirobridge::Setup& setup, sim::RefitOptions options = {}) {
    return sim::refit(log, find_episodes(log, setup), setup, options);
}

CalibratedLab with_ball_calibrated(const twin::LabSettings& settings) {
    CalibratedLab lab(settings);
    lab.setup = refit_to(lab.drill(1), lab.setup, {.motors = false, .hold_out = false}).setup;
    return lab;
}

/// The median after a whole second.
double miss_in(Episode::Kind kind, const PlayLog& log, const mirobridge::Setup& setup) {
    std::vector<Episode> episodes = find_episodes(log, setup);
    std::erase_if(episodes, [&](const Episode& one) {
        return log.frames()[one.last].time - log.frames()[one.first].time < Seconds(0.95);
    });
    const sim::SituationError error = sim::compare(log, episodes, setup).at(static_cast<std::size_t>(kind));
    fmt::print("{}: {:.0f} mm in {}\n", name(kind), 1000 * error.median, error.misses.size());
    EXPECT_TRUE(error.is_known());
    return error.median;
}

TEST(BallDrill, MeasuresTheTwinsFloorAndPredictsStrikesThatItHasNotSeen) {
    const std::array labs{twin::LabSettings{.seed = 1}, twin::LabSettings{.seed = 2, .robots = twin::DriveKind::fast},
                          twin::LabSettings{.seed = 3, .robots = twin::DriveKind::speed_controlled}};
    for (const twin::LabSettings& settings : labs) {
        const CalibratedLab lab = with_ball_calibrated(settings);
        const BallModel& ball = lab.setup.ball;
        EXPECT_NEAR((ball.deceleration + 0.3 * ball.drag) / twin::draw_secrets(settings).ball.deceleration, 1, 0.05);
        const PlayLog unseen = lab.drill(2);
        EXPECT_LT(unseen.duration(), Seconds(115));
        EXPECT_LT(miss_in(Episode::Kind::strike, unseen, lab.setup), 0.03);
    }
}

TEST(Refit, FiveMinutesOfPlayMendAWrongBallModel) {
    CalibratedLab lab({.seed = 4});
    lab.setup.ball = {.deceleration = 0.7, .wall_bounce = 0.8, .robot_bounce = 0.1};
    const PlayLog unseen = lab.drill(2);
    EXPECT_GT(miss_in(Episode::Kind::strike, unseen, lab.setup), 0.1);
    EXPECT_LT(miss_in(Episode::Kind::strike, unseen, refit_to(lab.play(Seconds(300)).log, lab.setup).setup), 0.03);
}

TEST(Refit, NamesTheOneThingThatWasChangedInTheLab) {
    const CalibratedLab calibrated = with_ball_calibrated({.seed = 3});
    const auto findings = [&](const std::function<void(twin::LabSettings&)>& change) {
        CalibratedLab lab = calibrated;
        change(lab.settings);
        std::string text;
        for (const sim::PartRefit& part : refit_to(lab.play(Seconds(240)).log, lab.setup).parts) {
            if (!part.difference.empty()) text += part.part.name() + ";";
        }
        return text;
    };
    EXPECT_EQ(findings([](twin::LabSettings&) {}), "");
    EXPECT_EQ(findings([](twin::LabSettings& lab) { lab.rolling_resistance = 1.5; }), "the floor;");
    EXPECT_EQ(findings([](twin::LabSettings& lab) { lab.wall_bounce = 0.7; }), "the walls;");
    EXPECT_EQ(findings([](twin::LabSettings& lab) { lab.weak_motor = {2, true, 0.85}; }), "the motors of blue 2;");
}

/// A ball that is rolled 24 times. It slows by `held_out` in each third roll, on which a refit checks.
PlayLog rolls(double fitted, double held_out) {
    PlayLog log;
    for (int frame = 0; frame < 24 * 70; ++frame) {
        const double time = frame % 70 / 60.0;
        const double slowing = frame / 70 % 3 == 1 ? held_out : fitted;
        log.add({Seconds(frame / 60.0), Vec2{-0.6 + 0.8 * time - slowing * time * time / 2, 0}}, {});
    }
    return log;
}

TEST(Refit, KeepsTheOldModelIfThatIsBetterOnPlayThatWasNotFittedTo) {
    const mirobridge::Setup typical;
    EXPECT_NEAR(refit_to(rolls(0.4, 0.4), typical).setup.ball.deceleration, 0.4, 0.01);
    const sim::Refit refit = refit_to(rolls(0.4, typical.ball.deceleration), typical);
    EXPECT_EQ(refit.setup.ball, typical.ball);
    for (const sim::PartRefit& part : refit.parts) {
        using enum sim::PartRefit::Verdict;
        EXPECT_EQ(part.verdict, part.part.kind == Part::floor ? kept : too_little_play) << part.part.name();
    }
}

}  // namespace
}  // namespace mirobridge::test
