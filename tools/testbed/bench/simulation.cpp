#include "tools/testbed/bench/simulation.hpp"

#include "config/built_in_strategies.hpp"
#include "core/referee/kick_off.hpp"
#include "core/statistics.hpp"
#include "sim/flock_experiment.hpp"
#include "sim/game.hpp"
#include "sim/sim_arena.hpp"
#include "tools/os/clock.hpp"

namespace mirobridge::bench {

Field enlarged(Field field, int factor) {
    field.robots_per_team *= factor;
    field.length *= std::sqrt(factor);
    field.width *= std::sqrt(factor);
    return field;
}

double simulator_frame_rate(const Field& field, int frames) {
    constexpr int frames_a_throttle = 30;
    sim::SimArena arena({.field = field}, 1);
    const World world = kick_off_world(field, Side::left, Team::blue);
    arena.enter(world);
    std::vector<Command> commands;
    for (const RobotState& robot : world.robots) commands.push_back({robot.id});
    Random random(1);

    const Seconds start = processor_time();
    for (int frame = 0; frame < frames; ++frame) {
        arena.observe();
        if (frame % frames_a_throttle == 0) {
            for (Command& command : commands) command.throttle = {random.within(0.5), random.within(0.5)};
        }
        arena.drive(commands);
    }
    return frames / (processor_time() - start).count();
}

double game_speed(const Field& field) {
    const auto blue = make_built_in_strategy("default");
    const auto yellow = make_built_in_strategy("chaser");
    const Seconds start = processor_time();
    const Seconds played = sim::play_game({.field = field}, {blue.get(), yellow.get()}, 1).played;
    return played / (processor_time() - start);
}

DecisionTime decision_time(const Field& field) {
    struct Timed final : Strategy {
        Orders decide(const Situation& situation) override {
            const auto start = wall_time();
            const Orders orders = team->decide(situation);
            times.push_back((wall_time() - start).count());
            return orders;
        }
        void world_jumped() override { team->world_jumped(); }

        std::unique_ptr<Strategy> team = make_built_in_strategy("default");
        std::vector<double> times;
    } blue;
    sim::play_game({.field = field}, {&blue, make_built_in_strategy("default").get()}, 1, {.free_play = Seconds(120)});
    return {Seconds(median(blue.times)), Seconds(quantile(blue.times, 0.99))};
}

Seconds flock_step_time(int members) {
    constexpr int member_steps = 1'000'000;
    const sim::Experiment experiment = sim::standard_experiment(flocking::Job::covering, flocking::Method::roadmap);
    // At 50 members it is the covering experiment's floor, and with more its buildings grow too.
    const double scale = std::sqrt(1.0 * members / experiment.members);
    sim::FlockFloor floor = sim::town_floor(1, 0);
    floor.field.length *= scale;
    floor.field.width *= scale;
    for (Shape& building : floor.obstacles) {
        for (Vec2& corner : building.corners) corner = corner * scale;
    }
    const ObstacleMap map(floor.field, floor.obstacles);
    const flocking::FlockTask task{&map, floor.goal, experiment.settings};
    std::vector<flocking::Boid> flock;
    for (Random random(1); std::ssize(flock) < members;) {
        const Vec2 place{random.within(map.half_size().x), random.within(map.half_size().y)};
        if (map.clearance(place).distance > task.settings.radius) flock.push_back({place});
    }
    sim::Swarm swarm(task, make_behaviour(experiment.job, experiment.method, task), flock);
    swarm.step();
    const int steps = std::min(member_steps / members, 300);
    const Seconds start = processor_time();
    for (int step = 0; step < steps; ++step) swarm.step();
    return (processor_time() - start) / steps;
}

}  // namespace mirobridge::bench
