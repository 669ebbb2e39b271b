#include "sim/refit.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "config/built_in_strategies.hpp"
#include "core/statistics.hpp"
#include "sim/game.hpp"
#include "sim/rollout.hpp"
#include "tests/lab/calibrated_lab.hpp"
#include "tests/lab/lab_kinds.hpp"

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

/// Medians in metres, of the episodes that last a whole second.
struct Misses {
    double strike = 0;
    double push = 0;  ///< of another robot
    double wall = 0;
};

Misses misses_in(const PlayLog& log, const mirobridge::Setup& setup) {
    std::vector<double> strikes;
    std::vector<double> pushes;
    std::vector<double> walls;
    for (const Episode& one : find_episodes(log, setup)) {
        if (log.frames()[one.last].time - log.frames()[one.first].time < Seconds(0.93)) continue;
        const double miss = sim::final_miss(sim::roll_out(one, log, setup));
        if (one.kind == Episode::Kind::strike) strikes.push_back(miss);
        if (one.kind == Episode::Kind::pushing) (one.robots.size() > 1 ? pushes : walls).push_back(miss);
    }
    EXPECT_GE(std::min({strikes.size(), pushes.size(), walls.size()}), 3U);
    return {median(strikes), median(pushes), median(walls)};
}

/// The miss of strikes that were not fitted to, with a wrong ball model and after five minutes of play.
std::pair<double, double> mended_by_play(CalibratedLab lab, const PlayLog& unseen) {
    lab.setup.ball = {.deceleration = 0.7, .wall_bounce = 0.8, .robot_bounce = 0.1};
    const mirobridge::Setup mended = refit_to(lab.play(Seconds(300)).log, lab.setup).setup;
    return {misses_in(unseen, lab.setup).strike, misses_in(unseen, mended).strike};
}

/// The parts that `compare` names after five minutes of play: in the lab as it is, and with another floor, other walls
/// and a weak motor.
std::vector<std::string> findings_in(const CalibratedLab& calibrated) {
    std::vector labs(4, calibrated);
    labs[1].settings.rolling_resistance = 1.5;
    labs[2].settings.wall_bounce = 0.7;
    labs[3].settings.weak_motor = {2, true, 0.85};
    std::vector<std::string> findings;
    for (const CalibratedLab& lab : labs) {
        std::vector<std::string> parts;
        for (const sim::PartRefit& part : refit_to(lab.play(Seconds(300)).log, lab.setup).parts) {
            if (!part.difference.empty()) parts.push_back(part.part.name());
        }
        findings.push_back(fmt::format("{}", fmt::join(parts, ", ")));
    }
    return findings;
}

TEST(BallDrill, MeasuresTheTwinsFloorAndPredictsStrikesAndPushesThatItHasNotSeen) {
    const twin::LabSettings settings{.seed = 2, .robots = twin::DriveKind::speed_controlled};
    const CalibratedLab lab = with_ball_calibrated(settings);
    const BallModel& ball = lab.setup.ball;
    EXPECT_NEAR((ball.deceleration + 0.3 * ball.drag) / twin::draw_secrets(settings).ball.deceleration, 1, 0.05);
    const PlayLog unseen = lab.drill(2);
    EXPECT_LT(unseen.duration(), Seconds(115));
    const Misses misses = misses_in(unseen, lab.setup);
    EXPECT_LT(misses.strike, 0.03);
    EXPECT_LT(misses.wall, 0.02);
    mirobridge::Setup uncalibrated = lab.setup;
    uncalibrated.contacts = {};
    for (RobotId id{Team::blue, 0}; id.number < 3; ++id.number) {
        DriveModel& model = uncalibrated.bodies[id].model;
        model.relative_mass = model.forward_traction = model.backward_traction = 1;
    }
    EXPECT_LT(misses.push, misses_in(unseen, uncalibrated).push / 2);
}

TEST(Refit, FiveMinutesOfPlayMendAWrongBallModel) {
    const CalibratedLab lab({.seed = 2});
    const auto [wrong, mended] = mended_by_play(lab, lab.drill(2));
    EXPECT_GT(wrong, 0.08);
    EXPECT_LT(mended, 0.03);
}

TEST(Refit, NamesTheOneThingThatWasChangedInTheLab) {
    EXPECT_EQ(findings_in(with_ball_calibrated({.seed = 2})),
              (std::vector<std::string>{"", "the floor", "the walls", "the motors of blue 2"}));
}

class BallOfEachKindOfLab : public testing::TestWithParam<std::tuple<TypicalLab, int>> {};

TEST_P(BallOfEachKindOfLab, PrintsTheManualsFigures) {
    const auto& [kind, seed] = GetParam();
    const CalibratedLab lab = with_ball_calibrated(kind.settings(seed));
    const PlayLog unseen = lab.drill(2);
    const Misses misses = misses_in(unseen, lab.setup);
    const auto [wrong, mended] = mended_by_play(lab, unseen);
    EXPECT_LT(std::max(misses.strike, mended), 0.03);
    EXPECT_LT(misses.push, 0.02);

    constexpr Seconds game{420};
    const CalibratedLab::Game real = lab.play(game);
    const std::unique_ptr<Strategy> team = make_built_in_strategy("default");
    const sim::GameResult simulated = sim::play_game(lab.setup, {team.get(), nullptr}, 1, {.free_play = game});
    fmt::print(
        "{} {}: drill {:.0f} s, strike {:.0f} mm, push {:.0f} mm, wall {:.0f} mm, play {:.0f} to {:.0f} mm, "
        "twin {} goals in {:.0f} s, simulator {} in {:.0f} s\n",
        kind.name, seed, unseen.duration().count(), 1000 * misses.strike, 1000 * misses.push, 1000 * misses.wall,
        1000 * wrong, 1000 * mended, real.goals, real.played.count(), simulated.score.blue, simulated.played.count());
    if (seed % 100 == 2) fmt::print("{} {}: named [{}]\n", kind.name, seed, fmt::join(findings_in(lab), "] ["));
}

// Seeds above 300 were not used in tuning.
INSTANTIATE_TEST_SUITE_P(DISABLED_FiveSeeds, BallOfEachKindOfLab,
                         testing::Combine(testing::ValuesIn(typical_labs), testing::Values(1, 2, 301, 302, 303)));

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
