// What becomes of the motors' measurements when something that they depend on changes.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <set>

#include "config/camera_calibration.hpp"
#include "config/dependencies.hpp"
#include "config/files.hpp"
#include "config/motor_calibration.hpp"
#include "config/presets.hpp"
#include "config/radio_format.hpp"
#include "core/strategy/figure_eight.hpp"
#include "tests/lab/twin_process.hpp"
#include "tools/app/runtime/roster.hpp"
#include "tools/testbed/twin/emulated_lab.hpp"

namespace mirobridge::test {
namespace {

/// The calibration of version 1, which has no record of what it depended on, for the body at address 0.
class StoredMotors : public testing::Test {
protected:
    StoredMotors() {
        folder.write("lab.calibration.yaml",
                     config::read_file(source_path("tests/config/version-1/lab.calibration.yaml")));
        top = {Team::blue, motors().own.pairing.begin()->first};
    }

    radio::MotorCalibration motors() const { return config::load_lab(lab).calibration.motors.get(); }
    runtime::Roster roster(const std::vector<std::string>& overrides = {}) const {
        return runtime::make_roster(config::load_lab(lab, overrides));
    }
    bool is_driven(const runtime::Roster& roster) const {
        return std::ranges::count(roster.links[0].robots, top, &runtime::BodyAssignment::id) > 0;
    }
    void recalibrate_camera(const std::function<void(vision::CameraCalibration&)>& change) const {
        const config::Lab before = config::load_lab(lab);
        vision::CameraCalibration calibration = config::camera_calibration(before);
        change(calibration);
        config::save_camera_calibration(before, before.field, calibration);
    }
    vision::TopLook& look_in(vision::CameraCalibration& calibration) const {
        return *std::ranges::find(calibration.looks.tops, top, &vision::TopLook::id);
    }
    /// As if its front were taught a quarter turn further to the left: what was up in its picture is now right.
    void turn_front(vision::CameraCalibration& calibration) const {
        const vision::TopLook old = look_in(calibration);
        for (std::size_t i = 0; i < vision::look_area; ++i)
            look_in(calibration).samples[i] = old.samples[(15 - i % 16) * 16 + i / 16];
    }

    Scratch folder;
    std::string lab = folder.write("lab.yaml", "camera: {source: /dev/video9}\nradio: {format: team-int8}\n");
    RobotId top;
};

TEST_F(StoredMotors, AHeadingOffsetTurnsWithItsTop) {
    ASSERT_TRUE(roster().setup.bodies[top].calibrated);
    const Angle before = motors().fronts.at(top);
    recalibrate_camera([&](auto& calibration) { turn_front(calibration); });
    EXPECT_NEAR((motors().fronts.at(top) - before).degrees(), -90, 0.01);
    EXPECT_TRUE(roster().setup.bodies[top].calibrated);
    EXPECT_TRUE(roster().links[0].stale.empty());
}

TEST_F(StoredMotors, AnyOtherTopUnderTheNameMakesItStale) {
    const std::string calibration = folder.read("lab.calibration.yaml");
    for (std::size_t other = 0; other < 24; other += 3) {
        folder.write("lab.calibration.yaml", calibration);
        recalibrate_camera(
            [&](auto& camera) { look_in(camera).samples = camera.looks.tops[(top.number + 1 + other) % 24].samples; });
        EXPECT_FALSE(is_driven(roster())) << other;
    }
    EXPECT_CONTAINS(roster().links[0].stale.at(0).advice, "taught anew");
}

TEST_F(StoredMotors, CamerasThatDisagreeOnAFrontMakeItStale) {
    folder.write("lab.yaml", folder.read("lab.yaml") + "more_cameras: [{source: /dev/video8}]\n");
    const config::Lab two = config::load_lab(lab);
    vision::CameraCalibration second = config::camera_calibration(two);
    config::save_camera_calibration(two, two.field, second, 1);
    EXPECT_TRUE(is_driven(roster()));
    turn_front(second);
    config::save_camera_calibration(config::load_lab(lab), two.field, second, 1);
    EXPECT_FALSE(is_driven(roster()));
}

TEST_F(StoredMotors, AFormatCountsByItsBytesAndNotByItsNameOrTheTeam) {
    config::save_missing_dependencies(config::load_lab(lab));
    std::string text(config::preset_text("radios", "team-int8"));
    const std::string copy = "radio.format=" + folder.write("copy.yaml", text + "\n# ours\n");
    EXPECT_TRUE(roster({copy}).setup.bodies[top].calibrated);
    EXPECT_TRUE((roster({"team=yellow"}).setup.bodies[{Team::yellow, top.number}].calibrated));

    text.insert(text.find("range:"), "range: 50 # ");
    folder.write("copy.yaml", text);
    EXPECT_FALSE(is_driven(roster({copy})));
    EXPECT_FALSE(roster({copy}).setup.bodies[top].calibrated);
    EXPECT_EQ(roster({copy}).setup.sensing.delay, Sensing{}.delay);
    EXPECT_TRUE(is_driven(roster()));
}

TEST_F(StoredMotors, AChangeBetweenTheCameraAndOutsideVisionStopsBothColours) {
    config::save_missing_dependencies(config::load_lab(lab));
    const std::string outside = "camera.source=ssl-vision://127.0.0.1:10015";
    EXPECT_FALSE(is_driven(roster({outside})));
    EXPECT_CONTAINS(roster({outside, "team=yellow"}).links[0].stale.at(0).advice, "ssl-vision");
}

TEST_F(StoredMotors, ThoseOfALabThatHadNoCameraAreStaleOnceItHasOne) {
    const vision::CameraCalibration camera = config::camera_calibration(config::load_lab(lab));
    config::update_calibration(lab, [](config::Value& file) { file.set("camera", config::Value::list()); });
    const config::Lab before = config::load_lab(lab);
    config::save_camera_calibration(before, before.field, camera);
    EXPECT_FALSE(is_driven(roster()));
}

TEST_F(StoredMotors, AnotherKindOrSizeOfCameraKeepsTheWiringAndNotTheModel) {
    const auto expect_wiring_alone = [&](const runtime::Roster& found) {
        EXPECT_FALSE(found.setup.bodies[top].calibrated);
        EXPECT_EQ(found.setup.sensing.delay, Sensing{}.delay);
        ASSERT_TRUE(is_driven(found));
        EXPECT_TRUE(std::ranges::find(found.links[0].robots, top, &runtime::BodyAssignment::id)->wiring.right_reversed);
    };
    recalibrate_camera([](auto& calibration) { calibration.camera.elevation += 0.01; });
    EXPECT_TRUE(roster({"camera.source=/dev/video8"}).setup.bodies[top].calibrated);
    expect_wiring_alone(roster({"camera.source=rtsp://127.0.0.1/top"}));
    recalibrate_camera([](auto& calibration) { calibration.camera.width = 800; });
    expect_wiring_alone(roster());
}

// Users' files hold this text, so a later release has to arrive at the same.
TEST(Dependencies, TheStoredTextOfAFormatNeverChanges) {
    EXPECT_EQ(config::format_dependency(config::load_radio_format("team-int8"), 0), "crc-6a70940b");
}

TEST(Dependencies, EachPresetFormatHasATextOfItsOwn) {
    std::set<std::string> texts;
    for (const std::string& preset : config::preset_names("radios"))
        EXPECT_TRUE(texts.insert(config::format_dependency(config::load_radio_format(preset), 1)).second) << preset;
}

class PairedTwin : public testing::Test {
protected:
    /// Teaches the top that blue `robot` wears as blue `number`, with its front `degrees` off.
    Outcome teach(int robot, int number, double degrees) const {
        const vision::CameraModel camera = config::camera_calibration(config::load_lab(twin.lab_file())).camera;
        const Pose pose = twin.truth(fmt::format("blue {}", robot)).back();
        const vision::Pixel middle = camera.to_pixel(pose.position, 0.075);
        return twin.calibrate(
            "camera", {folder.path("camera.y4m"), "--robot",
                       fmt::format("blue:{}@{},{},{}", number, middle.x, middle.y, pose.heading.degrees() + degrees)});
    }
    Outcome pair() const { return twin.calibrate("motors", {"--arm", "--pair-only", "--address", address}); }

    /// The share of blue 2's time that it is within 15 cm of the figure of eight, after 5 s to get there.
    double share_on_figure() const {
        const std::size_t first = twin.truth("blue 2").size();
        const Outcome outcome = twin.run("real", 10, {"--strategy", "eight"});
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        std::vector<Pose> path = twin.truth("blue 2");
        path.erase(path.begin(), path.begin() + static_cast<std::ptrdiff_t>(std::min(first + 300, path.size() - 1)));
        EXPECT_GT(path_length(path), 0.5);
        const auto is_near = [](const Pose& pose) { return FigureEight().distance_from(pose.position) < 0.15; };
        return static_cast<double>(std::ranges::count_if(path, is_near)) / static_cast<double>(path.size());
    }

    Scratch folder;
    std::string address = std::to_string(twin::address_of({.seed = 1, .miswired = true}, 2));
    TwinProcess twin{folder, 1, {"--miswire", "--robot", "2:2", "--no-opponents", "--ball", "absent"}};
};

TEST_F(PairedTwin, AMiswiredRobotWithNoModelDrivesByTheWiringThatWasFound) {
    const Outcome paired = pair();
    ASSERT_EQ(paired.status, 0) << paired.errors;
    ASSERT_EQ(paired.output.find("wired straight"), std::string::npos);
    EXPECT_GT(share_on_figure(), 0.9);
}

TEST_F(PairedTwin, AFrontThatWasTaughtWrongAndThenRightLeavesNoOffset) {
    ASSERT_EQ(pair().status, 0);
    ASSERT_EQ(teach(2, 2, 90).status, 0);
    EXPECT_EQ(config::taught_robots(config::load_lab(twin.lab_file())).size(), 24);
    ASSERT_EQ(pair().status, 0);
    ASSERT_EQ(teach(2, 2, 0).status, 0);
    const runtime::TeamLink link = runtime::make_roster(config::load_lab(twin.lab_file())).links[0];
    ASSERT_TRUE(link.stale.empty()) << link.stale[0].advice;
    EXPECT_LT(std::ranges::find(link.robots, RobotId{Team::blue, 2}, &runtime::BodyAssignment::id)->mount.front.size(),
              0.15);
    EXPECT_GT(share_on_figure(), 0.9);
}

TEST_F(PairedTwin, RunAndDoctorNameAStaleRobotWhichStandsUntilItIsPairedAgain) {
    ASSERT_EQ(pair().status, 0);
    config::update_motor_calibration(config::load_lab(twin.lab_file()), [](radio::MotorCalibration& motors) {
        motors.tops[{Team::blue, 2}] = "ssl-vision";
    });
    const Pose before = twin.truth("blue 2").back();
    EXPECT_CONTAINS(twin.run("real", 2, {"--strategy", "eight"}).errors, "the calibration of blue 2 is stale");
    EXPECT_LT(distance(twin.truth("blue 2").back().position, before.position), 0.005);
    const Outcome doctor = run_mirobridge({"doctor", twin.lab_file()});
    EXPECT_EQ(doctor.status, 1);
    EXPECT_CONTAINS(doctor.output, "FAIL  the calibration of blue 2 is stale");
    ASSERT_EQ(pair().status, 0);
    EXPECT_TRUE(runtime::make_roster(config::load_lab(twin.lab_file())).links[0].stale.empty());
}

TEST_F(PairedTwin, PairingCorrectsTheWiringOfARobotThatHasAModel) {
    ASSERT_EQ(pair().status, 0);
    const int number = std::stoi(address);
    const auto own = [&] { return config::load_lab(twin.lab_file()).calibration.motors.get().own; };
    const radio::Wiring found = own().wirings.at(number);
    config::update_motor_calibration(config::load_lab(twin.lab_file()), [&](radio::MotorCalibration& motors) {
        motors.own.bodies[number].wiring = {found.swapped, !found.left_reversed, found.right_reversed};
    });
    ASSERT_EQ(pair().status, 0);
    EXPECT_EQ(own().bodies.at(number).wiring, found);
}

TEST_F(PairedTwin, WhenABodysFrontBecomesItsOtherEndTheTopOfTheOtherColourFollows) {
    ASSERT_EQ(pair().status, 0);
    config::update_motor_calibration(config::load_lab(twin.lab_file()), [](radio::MotorCalibration& motors) {
        motors.fronts[{Team::yellow, 2}] = {};
    });
    const auto yellow = [&] {
        const runtime::TeamLink link =
            runtime::make_roster(config::load_lab(twin.lab_file(), {"team=yellow"})).links[0];
        return *std::ranges::find(link.robots, RobotId{Team::yellow, 2}, &runtime::BodyAssignment::id);
    };
    const runtime::BodyAssignment before = yellow();
    ASSERT_EQ(teach(2, 2, 180).status, 0);
    ASSERT_EQ(pair().status, 0);
    EXPECT_EQ(yellow().wiring, before.wiring);
    EXPECT_LT(yellow().mount.front.size(), 0.001);
}

TEST_F(PairedTwin, ATopThatIsTaughtUnderANewNameLosesItsOldOne) {
    ASSERT_EQ(pair().status, 0);
    EXPECT_CONTAINS(teach(2, 15, 0).errors, "this drops the tops blue 2;");
    EXPECT_EQ(config::taught_robots(config::load_lab(twin.lab_file())).size(), 24);
}

}  // namespace
}  // namespace mirobridge::test
