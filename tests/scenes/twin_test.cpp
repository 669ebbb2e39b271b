#include <fmt/core.h>
#include <gtest/gtest.h>

#include "stage.hpp"
#include "tests/lab/twin_process.hpp"
#include "tools/app/runtime/real_arena.hpp"

namespace mirobridge::test {
namespace {

void expect_arrival(const Scratch& folder, const std::string& strategy, int seconds, int first_robot) {
    const TwinProcess twin(folder, 1, {"--scene", "flock"});
    const Outcome outcome = twin.run("real", seconds, {"--strategy", strategy});
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    const Scene scene = *setup_of("flock").scene;
    for (int robot = 0; robot < 5; ++robot) {
        const std::vector<Pose> poses = twin.truth(fmt::format("blue {}", robot));
        EXPECT_FALSE(touches(scene, poses)) << robot;
        EXPECT_TRUE(robot < first_robot ||
                    distance(poses.back().position, scene.goals[0].path[0]) < scene.goals[0].radius)
            << robot;
    }
}

// The robots are calibrated on the empty field, as a lab would do it, before the scene is set up.
TEST(FlockOnTheTwin, FiveGoHomeAndOneShepherdsFourWithoutTouchingAnObstacle) {
    const Scratch folder;
    ASSERT_EQ(TwinProcess(folder, 1,
                          {"--field", "mirosot-middle", "--format", "mirobridge", "--no-opponents", "--ball", "absent"})
                  .calibrate("motors", {"--arm"})
                  .status,
              0);
    expect_arrival(folder, "homing", 25, 0);
    expect_arrival(folder, "shepherding", 70, 1);
}

TEST(EmulatedMbot, LapsTheTrackOverThePtyWithNoCamera) {
    const Scene scene = *setup_of("track").scene;
    int seed = 0;
    for (const std::string& strategy : {std::string("follow-line"), source_path("examples/strategy/follow_line.py")}) {
        const Scratch folder;
        const TwinProcess twin(folder, ++seed, {"--scene", "track"});
        const Outcome outcome = twin.run("real", 60, {"--strategy", strategy});
        ASSERT_EQ(outcome.status, 0) << outcome.errors;
        EXPECT_GT(laps(twin.truth("blue 0")), 1) << strategy;
        EXPECT_LT(worst_stray(scene, twin.truth("blue 0")), 0.05) << strategy;
    }
}

TEST(EmulatedMbot, AScriptAvoidsObstaclesByItsRangeFinder) {
    const Scratch folder;
    const TwinProcess twin(folder, 1, {"--scene", "room"});
    const Outcome outcome = twin.run("real", 30, {"--strategy", source_path("examples/strategy/avoid_obstacles.py")});
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_GT(path_length(twin.truth("blue 0")), 3.5);
    EXPECT_FALSE(touches(*setup_of("room").scene, twin.truth("blue 0")));
}

TEST(EmulatedMbot, TheSwitchStopsItAndTheSimulatedOneCarriesOnAlongTheLine) {
    const Scratch folder;
    const TwinProcess twin(folder, 1, {"--scene", "track"});
    const config::Lab lab = config::load_lab(twin.lab_file());
    const runtime::Roster roster = runtime::make_roster(lab);
    runtime::RealArena real(lab, roster, true, guardian_path());
    sim::SimArena simulator(roster.setup, 1);
    const auto strategy = make_built_in_strategy("follow-line");
    Loop loop(roster.setup, real, {strategy.get(), nullptr});
    const auto play = [&](int cycles) {
        std::vector<Pose> poses;
        for (int cycle = 0; cycle < cycles; ++cycle) {
            EXPECT_TRUE(eventually([&] { return loop.sense(); }));
            loop.act();
            if (!loop.world().robots.empty()) poses.push_back(loop.world().robots[0].pose);
        }
        return poses;
    };
    play(10);
    loop.apply(input::Arm{});
    play(300);
    EXPECT_TRUE(eventually([&] { return loop.sense(); }));
    loop.apply(input::entering(Mode::sim, simulator));
    const std::vector<Pose> simulated = play(900);
    EXPECT_GT(laps(simulated), 0.25);
    EXPECT_LT(worst_stray(*roster.setup.scene, simulated), 0.06);

    loop.apply(input::entering(Mode::real, real));
    play(30);
    const Vec2 parked = twin.truth("blue 0").back().position;
    play(30);
    EXPECT_LT(distance(twin.truth("blue 0").back().position, parked), 1e-4);
    loop.apply(input::Arm{});
    play(90);
    EXPECT_GT(distance(twin.truth("blue 0").back().position, parked), 0.15);
    EXPECT_LT(worst_stray(*roster.setup.scene, twin.truth("blue 0")), 0.05);
}

TEST(SceneRecording, AKickAFlockAndAnEmulatedMbotReplayWithIdenticalCommands) {
    const Scratch folder;
    const auto replay = [&](const char* name) {
        const Outcome outcome = run_mirobridge({"replay", folder.path(name)});
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        EXPECT_CONTAINS(outcome.output, "identical");
    };
    for (const char* scene : {"kick", "flock"}) {
        ASSERT_EQ(
            run_mirobridge({"run", "--scene", scene, "--headless", "--seconds", "2.5", "--record", folder.path(scene)})
                .status,
            0);
        replay(scene);
    }
    ASSERT_EQ(TwinProcess(folder, 1, {"--scene", "track"}).run("real", 5, {"--record", folder.path("mbot")}).status, 0);
    replay("mbot");
}

TEST(EmulatedMbot, OneThatDoesNotAnswerIsAFaultThatSaysSo) {
    const Scratch folder;
    // These robots hear the mBot's format, but have no sensors to answer with.
    const TwinProcess twin(folder, 1, {"--format", "mbot", "--no-opponents"});
    const std::string lab = folder.write("blind.yaml", "scene: track\nradio: {format: mbot, port: radio-0}\n");
    const Outcome outcome = run_mirobridge({"run", lab, "--mode", "real", "--arm", "--headless", "--seconds", "6"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_CONTAINS(outcome.errors, "blue 0 does not say what its sensors read");
}

}  // namespace
}  // namespace mirobridge::test
