#pragma once

#include "config/built_in_strategies.hpp"
#include "config/lab.hpp"
#include "config/yaml.hpp"
#include "core/loop/loop.hpp"
#include "sim/sim_arena.hpp"
#include "tools/app/runtime/roster.hpp"

namespace mirobridge::test {

/// `scene` is a preset's name, or a scene in YAML's braces.
inline config::Lab lab_with(const std::string& scene) {
    return config::read_lab(config::parse_yaml("scene: " + scene, "lab.yaml"), {});
}

inline Setup setup_of(const std::string& scene) {
    return runtime::make_roster(lab_with(scene)).setup;
}

/// The simulator's truth in each frame, while blue plays a built-in strategy.
inline std::vector<World> film(const Setup& setup, const char* strategy, double seconds, std::uint64_t seed = 1) {
    sim::SimArena arena(setup, seed);
    const std::unique_ptr<Strategy> blue = make_built_in_strategy(strategy);
    Loop loop(setup, arena, {blue.get(), nullptr});
    std::vector<World> frames;
    while (loop.world().time < Seconds(seconds) && !loop.stopped()) {
        loop.sense();
        loop.act();
        frames.push_back(arena.truth());
    }
    return frames;
}

inline std::vector<Pose> poses_of(const std::vector<World>& frames, std::size_t robot) {
    std::vector<Pose> poses;
    for (const World& world : frames) poses.push_back(world.robots.at(robot).pose);
    return poses;
}

/// Whether a robot's outline, grown by a millimetre, ever met an obstacle.
inline bool touches(const Scene& scene, const std::vector<Pose>& poses) {
    const Vec2 size = scene.robots.front().size + Vec2{0.002, 0.002};
    return std::ranges::any_of(poses, [&](const Pose& pose) {
        return std::ranges::any_of(scene.obstacles,
                                   [&](const Shape& solid) { return overlap(solid, box(pose, size)); });
    });
}

/// Turns about the centre of the floor, counter-clockwise.
inline double laps(const std::vector<Pose>& poses) {
    double turn = 0;
    for (std::size_t i = 1; i < poses.size(); ++i)
        turn += (Angle::of(poses[i].position) - Angle::of(poses[i - 1].position)).radians();
    return turn / (2 * pi);
}

/// The furthest that an mBot's eyes were from the edge of the line.
inline double worst_stray(const Scene& scene, const std::vector<Pose>& poses) {
    double worst = 0;
    for (const Pose& pose : poses) worst = std::max(worst, nearest_line(scene, pose.to_field({0.07, 0})).gap);
    return worst;
}

}  // namespace mirobridge::test
