#include "tests/lab/prediction.hpp"

#include "core/statistics.hpp"
#include "core/strategy/actions.hpp"
#include "sim/simulator.hpp"
#include "tests/lab/direct_lab.hpp"

namespace mirobridge::test {
namespace {

constexpr RobotId robot{Team::blue, 0};
constexpr std::size_t frames_a_second = 60;

/// Wide enough that the drive touches no wall.
const Field open_field{.length = 4, .width = 2.8};

struct Moment {
    World truth;
    Command command;
};

std::vector<Moment> drive_about(std::uint64_t seed, int body, const DriveModel& steering) {
    twin::LabSettings settings = lone_robot(seed, body);
    settings.field = open_field;
    DirectLab lab(settings);
    Driver driver({steering, true, DirectLab::throttle_step}, Feedback::simulated, twin::draw_secrets(settings).delay,
                  {.top_speed = 1});
    Random random(seed, 98);
    Vec2 target;
    std::vector<Moment> moments;
    while (moments.size() < 90 * frames_a_second) {
        const World truth = lab.lab().truth();
        const Player player{driver.ahead(truth.robots[0], truth.time), 0, driver.limits()};
        while (distance(player.pose.position, target) < 0.15) target = {random.within(0.5), random.within(0.4)};
        const WheelSpeeds wanted = go_to(player, target, 1);
        moments.push_back({truth, {robot, wanted, driver.command(truth.time, player, wanted)}});
        lab.drive({&moments.back().command, 1});
    }
    return moments;
}

}  // namespace

PredictionMiss prediction_miss(std::uint64_t seed, int body, const DriveModel& steering, const DriveModel& model,
                               Seconds delay) {
    constexpr std::size_t lead_in = 15;  // frames, so that the commands on their way are there
    const std::vector<Moment> moments = drive_about(seed, body, steering);
    Setup setup{.field = open_field};
    setup.bodies[robot].model = model;
    std::vector<double> quarter_seconds;
    std::vector<double> seconds;
    for (std::size_t start = lead_in; start + frames_a_second < moments.size(); start += 20) {
        sim::Simulator simulator(setup, delay, seed);
        for (std::size_t frame = start - lead_in; frame < start + frames_a_second; ++frame) {
            if (frame <= start)
                simulator.place(
                    {.ball = BallState{{open_field.half_length(), 0}}, .robots = moments[frame].truth.robots});
            simulator.send({&moments[frame].command, 1});
            simulator.advance(DirectLab::period);
            const double miss =
                distance(simulator.truth().robots[0].pose.position, moments[frame + 1].truth.robots[0].pose.position);
            if (frame + 1 == start + frames_a_second / 4) quarter_seconds.push_back(miss);
            if (frame + 1 == start + frames_a_second) seconds.push_back(miss);
        }
    }
    double speed = 0;
    for (const Moment& moment : moments)
        speed += length(moment.truth.robots[0].velocity) / static_cast<double>(moments.size());
    return {median(quarter_seconds), median(seconds), speed};
}

}  // namespace mirobridge::test
