#include <gtest/gtest.h>

#include "config/presets.hpp"
#include "config/scene_file.hpp"
#include "core/strategy/actions.hpp"
#include "radio/format/makeblock.hpp"
#include "stage.hpp"
#include "tests/lab/direct_lab.hpp"
#include "tests/lab/twin_process.hpp"

namespace mirobridge::test {
namespace {

std::string refusal_of(const std::string& parts) {
    return error_of([&] { lab_with("{field: mirosot-middle, " + parts + "}"); });
}

struct FullAhead final : Strategy {
    Orders decide(const Situation& situation) override { return {go_to(situation.players.at(0), {0.7, 0}, 0.6)}; }
};

TEST(SceneFile, EveryPresetLoadsAndSoDoesItsCopy) {
    for (const std::string& name : config::preset_names("scenes")) {
        const config::Lab lab = lab_with(name);
        const config::SceneFile copy = config::scene_named_by(lab.scene->document, Team::blue, {});
        EXPECT_EQ(copy.scene.name, name);
        EXPECT_EQ(copy.scene.obstacles.size(), lab.scene->scene.obstacles.size());
        EXPECT_NE(make_built_in_strategy(copy.strategy), nullptr);
    }
}

TEST(SceneFile, ABuiltInStrategyIsNotMistakenForAFileOfItsName) {
    const Scratch scratch;
    const auto strategy_of = [&](const std::string& name) {
        scratch.write(name, "");
        const std::string scene =
            scratch.write("scene.yaml", "{field: mirosot-small, robots: [{at: [0, 0]}], strategy: " + name + "}");
        return config::scene_named_by(config::argument("--scene", scene), Team::blue, {}).strategy;
    };
    EXPECT_EQ(strategy_of("homing"), "homing");
    EXPECT_EQ(strategy_of("mine.py"), scratch.path("mine.py"));
}

TEST(SceneFile, SaysWhichStartIsBlockedAndByWhat) {
    const std::string by_obstacle =
        refusal_of("obstacles: [{disc: [1, 0], radius: 0.1}, {disc: [0.1, 0], radius: 0.07}], robots: [{at: [0, 0]}]");
    EXPECT_CONTAINS(by_obstacle, "lab.yaml:1: scene.robots[0] has a blocked start: scene.obstacles[1]");
    EXPECT_CONTAINS(refusal_of("robots: [{at: [0, 0]}, {at: [0.07, 0]}]"),
                    "robots[1] has a blocked start: scene.robots[0]");
    EXPECT_CONTAINS(refusal_of("robots: [{at: [1.09, 0.5]}]"), "outer wall");
    EXPECT_CONTAINS(refusal_of("robots: [{at: [0, 0]}], ball: {at: [0.05, 0]}"), "ball has a blocked start");
    EXPECT_EQ(refusal_of("robots: [{at: [0, 0]}, {at: [0.08, 0]}]"), "no error");
}

TEST(SceneFile, SaysWhichGoalCannotBeReachedAndByWhom) {
    const auto with_gap = [](const std::string& end) {
        return refusal_of("walls: [{points: [[0, -0.9], [0, " + end +
                          "]]}], robots: [{at: [-0.5, 0]}], goals: [{at: [0.5, 0]}]");
    };
    EXPECT_CONTAINS(with_gap("0.8"), "goals[0] is an unreachable goal: blue 0 needs a way 0.11 m wide");
    EXPECT_EQ(with_gap("0.7"), "no error");
    EXPECT_CONTAINS(
        refusal_of("obstacles: [{disc: [1, 0], radius: 0.1}], robots: [{at: [0, 0]}], goals: [{at: [1, 0]}]"),
        "inside an obstacle");
}

TEST(SceneFile, SaysWhatIsWrongWithAShape) {
    for (const auto& [shape, words] : {std::pair{"{polygon: [[0, 0], [1, 0.5], [1, 0], [0, 0.5]]}", "sides that cross"},
                                       {"{polygon: [[0, 0], [0.5, 0], [1, 0]]}", "no area"},
                                       {"{polygon: [[0, 0], [1, 0]]}", "has 2 points"},
                                       {"{polygon: [[0, 0], [0, 0], [1, 0]]}", "same as the point before"},
                                       {"{disc: [50, 20], radius: 0.1}", "off the floor"},
                                       {"{disc: [0, 0], radius: -1}", "radius"},
                                       {"{disc: [0, 0], size: [1, 1]}", "size"},
                                       {"{radius: 1}", "has no shape"}}) {
        const std::string message = refusal_of(std::string("robots: [{at: [-1, -0.5]}], obstacles: [") + shape + "]");
        EXPECT_CONTAINS(message, "obstacles[0]");
        EXPECT_CONTAINS(message, words);
    }
}

TEST(SceneFile, IsRefusedOnAnotherFieldThanItsOwn) {
    EXPECT_CONTAINS(
        error_of([] { config::read_lab(config::parse_yaml("{field: mirosot-small, scene: flock}", "lab.yaml"), {}); }),
        "the lab's field is 1.5 by 1.3 m");
}

TEST(Scene, AnObstacleStopsASimulatedRobotAtItsFaceAndARealOneShortOfIt) {
    for (const char* shape :
         {"{disc: [0.4, 0], radius: 0.1}",
          "{polygon: [[0.2, 0.2], [0.3, 0.1], [0.3, -0.1], [0.2, -0.2], [0.5, -0.2], [0.5, 0.2]]}"}) {
        const mirobridge::Setup setup =
            setup_of(std::string("{robots: [{at: [-0.3, 0]}], obstacles: [") + shape + "]}");
        FullAhead strategy;
        sim::SimArena simulator(setup, 1);
        // On this field the obstacle is only in the scene, and nothing would stop the robot.
        DirectLab field(lone_robot(1));
        field.lab().put_robot({}, {{-0.3, 0}});
        Loop simulated(setup, simulator, {&strategy, nullptr});
        Loop real(setup, field, {&strategy, nullptr});
        real.apply(input::Arm{});
        std::vector<World> frames;
        for (int frame = 0; frame < 90; ++frame) {
            simulated.sense();
            simulated.act();
        }
        for (int frame = 0; frame < 240; ++frame) {
            real.sense();
            real.act();
            frames.push_back(field.lab().truth());
        }
        EXPECT_NEAR(simulator.truth().robots[0].pose.position.x, 0.3 - 0.0375, 0.004) << shape;
        EXPECT_GT(frames.back().robots[0].pose.position.x, 0.1) << shape;
        EXPECT_FALSE(touches(*setup.scene, poses_of(frames, 0))) << shape;
    }
}

TEST(Scene, ATeamThatDefendsTheRightSeesItTurnedAndDoesTheSame) {
    mirobridge::Setup setup = setup_of("flock");
    setup.blue_side = Side::right;
    const World end = film(setup, "homing", 20).back();
    for (const RobotState& robot : end.robots) EXPECT_LT(distance(robot.pose.position, {0.72, 0}), 0.3);
}

TEST(Mbot, ItsSensorsReadTheScene) {
    const auto readings_at = [](const std::string& robot) {
        const mirobridge::Setup setup = setup_of(
            "{floor: [9, 9], obstacles: [{box: [0.6, 0], size: [0.2, 0.2]}], lines: [{points: [[-1, 0], [0.4, 0]]}], "
            "robots: [{kind: mbot, " +
            robot + "}]}");
        return film(setup, "still", 0.01).front().readings.at(0).readings;
    };
    EXPECT_NEAR(*readings_at("at: [0, 0]").range, 0.5 - 0.085, 0.002);
    EXPECT_EQ(*readings_at("at: [0, 0], heading: 90").range, 4);
    EXPECT_EQ(readings_at("at: [0, 0]").line, (LineReading{true, true}));
    EXPECT_EQ(readings_at("at: [0, -0.015]").line, (LineReading{true, false}));
    EXPECT_EQ(readings_at("at: [0, 0.03]").line, (LineReading{false, false}));
}

TEST(Mbot, QuestionsAndAnswersAreTheFirmwares) {
    EXPECT_EQ(radio::sensor_questions({}), (radio::Bytes{0xFF, 0x55, 4, 17, 1, 17, 2, 0xFF, 0x55, 4, 1, 1, 1, 3}));
    // A greeting, an acknowledgement, 1.0 from the line follower, and 25.0 cm.
    const radio::Bytes stream{'V',  '\n', 0xFF, 0x55, 13,   10, 0xFF, 0x55, 17, 2,    0,    0,  0x80,
                              0x3F, 13,   10,   0xFF, 0x55, 1,  2,    0,    0,  0xC8, 0x41, 13, 10};
    for (std::size_t cut = 0; cut < stream.size(); ++cut) {
        radio::SensorAnswers answers;
        EXPECT_TRUE(answers.feed(std::span(stream).first(cut)).empty());
        EXPECT_EQ(answers.feed(std::span(stream).subspan(cut)),
                  (std::vector{Readings{0.25, LineReading{true, false}}}));
    }
}

TEST(Mbot, LapsTheTrackInTheSimulator) {
    const mirobridge::Setup setup = setup_of("track");
    const std::vector<Pose> poses = poses_of(film(setup, "follow-line", 45), 0);
    EXPECT_GT(laps(poses), 1);
    EXPECT_LT(worst_stray(*setup.scene, poses), 0.04);
}

TEST(Mbot, RoamsARoomWithoutDrivingIntoIt) {
    const mirobridge::Setup setup = setup_of("room");
    const std::vector<Pose> poses = poses_of(film(setup, "avoid-obstacles", 60), 0);
    EXPECT_GT(path_length(poses), 8);
    EXPECT_FALSE(touches(*setup.scene, poses));
}

}  // namespace
}  // namespace mirobridge::test
