#include "tests/lab/calibrated_robot.hpp"

#include "sim/shadow.hpp"

namespace mirobridge::test {

CalibratedRobot::CalibratedRobot(const twin::LabSettings& lab, int body) : alone(lab) {
    constexpr double step = DirectLab::throttle_step;
    alone.roster = {{0, body}};
    alone.opponents = false;
    alone.ball = twin::BallUse::absent;
    DirectLab rig(lab);
    report = radio::calibrate_body(rig, lab.field, body, step, radio::twitch(rig, body, step));
    setup.field = lab.field;
    setup.sensing = report.body.sensing;
    setup.bodies[{Team::blue, 0}] = {report.body.model, true, step};
    took = rig.lab().time();
    link = std::ranges::find(rig.lab().robots(), body, &twin::EmulatedLab::Robot::address)->link.counts();
    nearest_wall = rig.nearest_wall();
    nearest_robot = rig.nearest_robot();
}

std::string CalibratedRobot::play(Strategy& strategy, Seconds duration,
                                  const std::function<void(const Loop&, const World&)>& watch) const {
    DirectLab lab(alone);
    const radio::Mount mount{report.front, report.body.axle};
    lab.spoil = [&](Observation& picture) { picture.robots.at(0).pose = mount.body_pose(picture.robots.at(0).pose); };
    lab.drive({});
    Loop loop(setup, lab, {&strategy, nullptr});
    loop.apply(input::Arm{});
    std::string notices;
    while (lab.lab().time() < duration) {
        loop.sense();
        loop.act();
        for (const Notice& notice : loop.take_notices()) notices += notice.text + "\n";
        watch(loop, lab.lab().truth());
    }
    return notices;
}

EightResult CalibratedRobot::drive_eight(FigureEight eight) const {
    constexpr Seconds getting_going{5};
    sim::Shadow shadow(setup, {true, false});
    double squares = 0;
    double speeds = 0;
    int count = 0;
    play(eight, Seconds(20), [&](const Loop& loop, const World& truth) {
        shadow.update(loop.world(), loop.commands());
        if (truth.time < getting_going) return;
        squares += std::pow(eight.distance_from(truth.robots[0].pose.position), 2);
        speeds += length(truth.robots[0].velocity);
        ++count;
    });
    return {std::sqrt(squares / count), speeds / count, shadow.error().value_or(1)};
}

}  // namespace mirobridge::test
