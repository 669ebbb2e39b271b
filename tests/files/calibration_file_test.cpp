#include "config/calibration_file.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <thread>

#include "config/camera_calibration.hpp"
#include "config/field_file.hpp"
#include "config/lab_change.hpp"
#include "config/motor_calibration.hpp"
#include "config/yaml.hpp"
#include "tests/lab/twin_process.hpp"

namespace mirobridge::test {
namespace {

namespace fs = std::filesystem;

class CalibrationFile : public testing::Test {
protected:
    void save_bounce(double bounce, const std::string& path) const {
        config::update_calibration(path, [&](config::Value& file) { file.entry("ball").set("wall_bounce", bounce); });
    }
    double bounce(const std::string& path) const { return config::load_lab(path).calibration.ball.get().wall_bounce; }

    Scratch folder;
    std::string lab = folder.write("lab.yaml", "team: blue\n");
};

TEST_F(CalibrationFile, TheLastTenAreKeptAndARestoreCanBeUndone) {
    for (int percent = 1; percent <= 13; ++percent) save_bounce(percent / 100.0, lab);
    const std::string list = run_mirobridge({"calibrate", "history", "--lab", lab}).output;
    EXPECT_EQ(std::ranges::count(list, '\n'), 10);
    EXPECT_CONTAINS(list, "motor models: 0, ball: yes");

    EXPECT_EQ(run_mirobridge({"calibrate", "restore", "11", "--lab", lab}).status, 1);
    EXPECT_EQ(run_mirobridge({"calibrate", "restore", "10", "--lab", lab}).status, 0);
    EXPECT_EQ(bounce(lab), 0.03);
    EXPECT_EQ(run_mirobridge({"calibrate", "restore", "--lab", lab}).status, 0);
    EXPECT_EQ(bounce(lab), 0.13);
}

TEST_F(CalibrationFile, ADamagedOneCanBeReplacedByAnEarlierOneButNotTheOtherWayRound) {
    save_bounce(0.1, lab);
    save_bounce(0.2, lab);
    folder.write("lab.calibration.yaml", "time,mode\n1,sim\n");
    config::restore_calibration(lab, 1);
    EXPECT_EQ(bounce(lab), 0.1);
    EXPECT_CONTAINS(run_mirobridge({"calibrate", "history", "--lab", lab}).output, "damaged");
    EXPECT_EQ(run_mirobridge({"calibrate", "restore", "--lab", lab}).status, 1);
    EXPECT_EQ(bounce(lab), 0.1);
}

TEST_F(CalibrationFile, AWriteProtectedOneIsRefusedBeforeAnyRobotMoves) {
    const Scratch home;
    const TwinProcess twin(home, 1);
    fs::permissions(home.path("lab.calibration.yaml"), fs::perms(0444));
    const std::string before = home.read("lab.calibration.yaml");
    EXPECT_CONTAINS(twin.calibrate("motors", {"--arm"}).errors, "write-protected");
    EXPECT_TRUE(twin.truth("blue 0").empty());
    EXPECT_CONTAINS(twin.calibrate("camera", {home.path("camera.y4m")}).errors, "write-protected");
    EXPECT_EQ(home.read("lab.calibration.yaml"), before);
    fs::permissions(lab, fs::perms(0444));
    EXPECT_CONTAINS(error_of([&] { config::change_lab(lab, "team", "yellow"); }), "write-protected");
}

TEST_F(CalibrationFile, JobsThatSaveAtTheSameTimeKeepEachOthersRobots) {
    const config::Lab read_by_all = config::load_lab(lab);
    std::vector<std::jthread> jobs;
    for (int address = 0; address < 8; ++address) {
        jobs.emplace_back([&, address] {
            config::update_motor_calibration(read_by_all, [&](auto& motors) { motors.own.wirings[address] = {}; });
        });
    }
    jobs.clear();
    EXPECT_EQ(config::load_lab(lab).calibration.motors.get().own.wirings.size(), 8);
}

TEST_F(CalibrationFile, TwoCommandsThatCalibrateMotorsAtOnceKeepBothRobots) {
    const Scratch first;
    const Scratch second;
    const TwinProcess one(first, 1);
    const TwinProcess two(second, 1);
    const auto start = [&](const Scratch& rig, const char* address) {
        return std::make_unique<Process>(std::vector<std::string>{
            "calibrate", "motors", "--arm", "--pair-only", "--lab", one.lab_file(), "--address", address, "--set",
            "camera.source=" + rig.path("camera.y4m"), "--set", "radio.port=" + rig.path("radio")});
    };
    const auto a = start(first, "0");
    const auto b = start(second, "1");
    EXPECT_EQ(a->wait(), 0) << a->errors();
    EXPECT_EQ(b->wait(), 0) << b->errors();
    EXPECT_EQ(config::load_lab(one.lab_file()).calibration.motors.get().own.pairing.size(), 2);
}

TEST_F(CalibrationFile, ATopThatAnotherJobTaughtMeanwhileIsKept) {
    folder.write("lab.calibration.yaml",
                 config::to_yaml(config::load_yaml(source_path("tests/config/version-1/lab.calibration.yaml"))));
    const config::Lab read_by_both = config::load_lab(lab);
    for (const int number : {20, 21}) {
        vision::CameraCalibration calibration = config::camera_calibration(read_by_both);
        calibration.looks.tops.push_back({.id = {Team::yellow, number}});
        config::save_camera_calibration(read_by_both, read_by_both.field, calibration);
    }
    EXPECT_EQ(config::taught_robots(config::load_lab(lab)).size(), 26);
}

TEST_F(CalibrationFile, ALinkToALabFileSharesItsCalibrationAndItsPaths) {
    const Scratch elsewhere;
    const std::string link = elsewhere.path("today.yaml");
    fs::create_symlink(fs::relative(lab, elsewhere.path()), link);
    folder.write("own.yaml", "length: 2\nwidth: 1\ngoal: {width: 0.4, depth: 0.1}\n");
    config::change_lab(link, "field", "own.yaml");
    save_bounce(0.1, lab);
    EXPECT_EQ(bounce(link), 0.1);
    EXPECT_EQ(config::load_lab(link).field.length, 2);
    save_bounce(0.2, link);
    EXPECT_EQ(bounce(lab), 0.2);
    EXPECT_TRUE(fs::is_symlink(link));
}

TEST_F(CalibrationFile, OneThatWasSavedBesideALinkStillCounts) {
    fs::create_symlink(lab, folder.path("link.yaml"));
    save_bounce(0.1, lab);
    folder.write("link.calibration.yaml", "ball: {wall_bounce: 0.3}\n");
    EXPECT_EQ(bounce(folder.path("link.yaml")), 0.3);
}

TEST_F(CalibrationFile, ALabFolderCanBeMovedEvenIfItsPathsWereSavedInFull) {
    fs::create_directories(folder.path("old/fields"));
    const std::string field =
        folder.write("old/fields/own.yaml", "length: 2\nwidth: 1\ngoal: {width: 0.4, depth: 0.1}\n");
    const std::string video = folder.write("old/clip.mp4", "");
    config::create_lab_if_missing(folder.path("old/new.yaml"), field, video);
    EXPECT_EQ(folder.read("old/new.yaml").find(folder.path()), std::string::npos);
    folder.write("old/saved.yaml", fmt::format("field: {}\ncamera: {{source: {}}}\n", field, video));
    fs::rename(folder.path("old"), folder.path("moved"));
    for (const char* name : {"moved/new.yaml", "moved/saved.yaml"}) {
        const config::Lab moved = config::load_lab(folder.path(name));
        EXPECT_EQ(moved.field.length, 2);
        EXPECT_EQ(moved.cameras[0].capture.source, folder.path("moved/clip.mp4"));
    }
}

}  // namespace
}  // namespace mirobridge::test
