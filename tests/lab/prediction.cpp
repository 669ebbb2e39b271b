#include "tests/lab/prediction.hpp"

#include "core/statistics.hpp"
#include "core/strategy/actions.hpp"
#include "sim/simulator.hpp"
#include "tests/lab/direct_lab.hpp"

namespace mirobridge::test {

PredictionMiss prediction_miss(twin::LabSettings settings, const DriveModel& model, const Sensing& sensing) {
    constexpr RobotId robot{Team::blue, 0};
    // Wide enough that the drive touches no wall.
    settings.field.length = 4;
    settings.field.width = 2.8;
    Setup setup;
    setup.field = settings.field;
    setup.sensing = sensing;
    setup.bodies[robot] = {model, true, DirectLab::throttle_step};

    DirectLab lab(settings);
    Driver driver(setup.bodies[robot], Feedback::simulated, sensing, {.top_speed = 1});
    Random random(settings.seed, 98);
    Vec2 target;
    std::vector<World> truths;
    PerRobot<ThrottleHistory> sent;
    while (lab.lab().time() < Seconds(40)) {
        const World& truth = truths.emplace_back(lab.lab().truth());
        const Player player{driver.ahead(truth.robots[0], truth.time), 0, driver.limits()};
        while (distance(player.pose.position, target) < 0.15) target = {random.within(0.5), random.within(0.4)};
        const WheelSpeeds wanted = go_to(player, target, 1);
        const Command command{robot, wanted, driver.command(truth.time, player, wanted)};
        sent[robot].add(truth.time, command.throttle);
        lab.drive({&command, 1});
    }

    sim::Simulator simulator(setup, sensing.delay, 0);
    const auto median_miss = [&](Seconds horizon) {
        const auto frames = static_cast<std::size_t>(std::lround(horizon / lab.frame_period()));
        std::vector<double> misses;
        for (std::size_t start = 0; start + frames < truths.size(); start += 10) {
            const World& end = truths[start + frames];
            simulator.restart({truths[start].time, BallState{{2, 0}}, truths[start].robots}, sent);
            simulator.advance(end.time - simulator.time());
            misses.push_back(distance(simulator.truth().robots[0].pose.position, end.robots[0].pose.position));
        }
        return median(misses);
    };
    double speed = 0;
    for (const World& truth : truths) speed += length(truth.robots[0].velocity) / static_cast<double>(truths.size());
    return {median_miss(Seconds(0.25)), median_miss(Seconds(1)), speed};
}

}  // namespace mirobridge::test
