#include <gtest/gtest.h>

#include "config/lab_copy.hpp"
#include "tests/support/scratch.hpp"
#include "tools/app/runtime/roster.hpp"

namespace mirobridge::test {
namespace {

constexpr RobotId ours{Team::blue, 0};
constexpr RobotId theirs{Team::yellow, 0};

mirobridge::Setup setup_with(const Scratch& folder, const std::string& lab) {
    return runtime::make_roster(config::load_lab(folder.write("lab.yaml", lab))).setup;
}

TEST(PhysicsFile, TheDefaultIsVsssAndIsWhatAProgramGetsWithNoLab) {
    const Scratch folder;
    for (const char* lab : {"team: blue\n", "physics: VSSS\n", "physics:\n"}) {
        const mirobridge::Setup setup = setup_with(folder, lab);
        EXPECT_EQ(setup.ball, BallModel{});
        EXPECT_EQ(setup.contacts, RobotContacts{});
        EXPECT_EQ(setup.bodies[ours].model.top_speed(), DriveModel{}.top_speed());
        EXPECT_EQ(setup.bodies[ours].model.grip, DriveModel{}.grip);
    }
}

TEST(PhysicsFile, MirosotRobotsOfBothTeamsReachThreeAndAHalfMetresASecond) {
    const Scratch folder;
    const mirobridge::Setup setup = setup_with(folder, "physics: mirosot\n");
    for (const RobotId id : {ours, theirs, RobotId{Team::yellow, 7}})
        EXPECT_NEAR(setup.bodies[id].model.top_speed(), 3.5, 1e-9);
    EXPECT_EQ(setup.ball.robot_mass, 0.5);
}

TEST(PhysicsFile, WithFirasimAsTheSimulatorItsPresetIsTheDefaultButNotForAnOldRecording) {
    const Scratch folder;
    const std::string in_firasim = "network: {simulator: firasim}\n";
    const mirobridge::Setup setup = setup_with(folder, in_firasim);
    EXPECT_EQ(setup.ball, setup_with(folder, "physics: firasim\n").ball);
    EXPECT_EQ(setup.sensing.delay, Seconds(0.016));
    EXPECT_EQ(setup_with(folder, in_firasim + "physics: vsss\n").ball, BallModel{});
    EXPECT_EQ(config::read_lab_copy({in_firasim, "version: 1\n"}, "old.mcap").physics.ball, BallModel{});
}

TEST(PhysicsFile, AUsersNumbersLieOverAPresetAndACalibrationLiesOverThose) {
    const Scratch folder;
    folder.write(
        "mine.yaml",
        "like: mirosot\nrobot: {top_speed: 2.5}\nopponent: {mass: 1}\nball: {deceleration: 0.1, friction: 0.2}\n");
    folder.write("lab.calibration.yaml", "version: 1\nball: {deceleration: 0.4}\n");
    const mirobridge::Setup setup = setup_with(folder, "physics: mine.yaml\n");
    EXPECT_NEAR(setup.bodies[theirs].model.top_speed(), 2.5, 1e-9);
    EXPECT_EQ(setup.bodies[ours].model.grip, 7);
    EXPECT_EQ(setup.bodies[theirs].model.relative_mass, 2);
    EXPECT_EQ(setup.ball.deceleration, 0.4);
    EXPECT_EQ(setup.ball.friction, 0.2);

    // A recording has to mean the same when the file is gone.
    const config::LabCopy copy = config::load_lab(folder.path("lab.yaml")).copy;
    folder.write("mine.yaml", "");
    EXPECT_EQ(runtime::make_roster(config::read_lab_copy(copy, "game.mcap")).setup.ball, setup.ball);
}

TEST(PhysicsFile, AMistakeNamesItsFileLineAndCure) {
    const Scratch folder;
    const auto error_in = [&](const std::string& lab) { return error_of([&] { setup_with(folder, lab); }); };
    EXPECT_CONTAINS(error_in("physics: mirosott\n"), "mirosot");
    EXPECT_CONTAINS(error_in("physics:\n  robot:\n    mass: 250\n"), "lab.yaml:3: physics.robot.mass is \"250\"");
    EXPECT_CONTAINS(error_in("physics:\n  ball:\n    decelaration: 1\n"), "lab.yaml:3");
    EXPECT_CONTAINS(error_in("physics:\n  ball: 3\n"), "lab.yaml:2");
    folder.write("mine.yaml", "version: 1\nlike: mine.yaml\n");
    EXPECT_CONTAINS(error_in("physics: mine.yaml\n"), "mine.yaml:2");
    folder.write("mine.yaml", "# to do\n");
    EXPECT_CONTAINS(error_in("physics: mine.yaml\n"), "lab.yaml:1: physics is \"mine.yaml\", which is empty");
    EXPECT_CONTAINS(error_in("physics:\n  robot: {skid_drag: 2}\n"), "lab.yaml:2: physics.robot.skid_drag needs a");
}

}  // namespace
}  // namespace mirobridge::test
