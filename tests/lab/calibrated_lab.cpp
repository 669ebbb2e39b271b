#include "tests/lab/calibrated_lab.hpp"

#include "config/built_in_strategies.hpp"
#include "core/error.hpp"
#include "core/loop/ball_drill_run.hpp"
#include "core/referee/placement.hpp"
#include "radio/calibration/calibrate_body.hpp"
#include "tests/lab/direct_lab.hpp"

namespace mirobridge::test {

CalibratedLab::CalibratedLab(const twin::LabSettings& lab) : settings(lab) {
    setup.field = lab.field;
    constexpr double step = DirectLab::throttle_step;
    for (int number = 0; number < lab.field.robots_per_team; ++number) {
        twin::LabSettings alone = lab;
        alone.roster = {{number, number}};
        alone.opponents = false;
        alone.ball = twin::BallUse::absent;
        DirectLab rig(alone);
        const radio::BodyReport report =
            radio::calibrate_body(rig, lab.field, number, step, radio::twitch(rig, number, step));
        setup.sensing = report.body.sensing;
        mounts_[{Team::blue, number}] = {report.front, report.body.axle};
        for (const Team team : both_teams)
            setup.bodies[{team, number}] = {report.body.model, true, step,
                                            team == Team::blue ? -report.body.axle : Vec2{}};
    }
}

void CalibratedLab::move_to_axles(Observation& picture) const {
    for (SeenRobot& robot : picture.robots) robot.pose = mounts_[robot.id].body_pose(robot.pose);
}

PlayLog CalibratedLab::drill(std::uint64_t seed) const {
    twin::LabSettings cleared = settings;
    cleared.opponents = false;
    DirectLab lab(cleared);
    lab.spoil = [this](Observation& picture) { move_to_axles(picture); };
    BallDrillRun run(setup, lab, Team::blue, {0, 1, 2}, seed);
    while (!run.is_finished()) {
        run.sense();
        run.act();
    }
    return run.log();
}

CalibratedLab::Game CalibratedLab::play(Seconds duration) const {
    DirectLab lab(settings);
    lab.spoil = [this](Observation& picture) { move_to_axles(picture); };
    const std::unique_ptr<Strategy> team = make_built_in_strategy("default");
    Loop loop(setup, lab, {team.get(), nullptr});
    Game game;
    int calls = 0;
    Random random(settings.seed);
    for (bool armed = false; loop.world().time < duration; armed = true) {
        loop.sense();
        if (!armed) loop.apply(input::Arm{});
        loop.act();
        game.log.add(loop.observation(), loop.commands());
        const RefereeState& referee = loop.referee();
        if (referee.phase != Phase::placing || std::exchange(calls, referee.calls) == referee.calls) continue;
        const World placed = placed_world(referee);
        // As by hand. Robots that jump back and repeat their paths exactly are the sign of a looping picture.
        for (const RobotState& robot : placed.robots) {
            const Vec2 error{random.within(0.02), random.within(0.02)};
            lab.lab().put_robot(robot.id, {robot.pose.position + error, robot.pose.heading});
        }
        lab.lab().put_ball(placed.ball->position);
    }
    if (!loop.arming().armed()) throw Error(loop.arming().cause());
    game.goals = loop.referee().score.blue;
    game.played = loop.referee().clock;
    return game;
}

}  // namespace mirobridge::test
