#include "tools/app/runtime/test_settings.hpp"

#include <gtest/gtest.h>
#include <sys/stat.h>

#include "tests/lab/twin_process.hpp"
#include "tests/radio/far_end.hpp"
#include "tools/app/runtime/roster.hpp"

namespace mirobridge::test {
namespace {

/// No port is opened: the answer depends only on what the port's name leads to.
std::string refusal_with(const Scratch& folder, const std::string& camera, const std::string& port) {
    const config::Lab lab =
        config::load_lab(folder.write("lab.yaml", "camera: " + camera + "\nradio: {port: '" + port + "'}\n"));
    return runtime::refusal_of_test_settings(lab, runtime::settings_of(runtime::make_roster(lab).links)).value_or("");
}

TEST(TestSettings, AFileOrTheVideoClockCanBeArmedOnlyOnAPtyOrOnLoopback) {
    const Scratch folder;
    const FarEnd pty("team-int8", {0});
    folder.write("frame.png", "");
    ASSERT_EQ(::mkfifo(folder.path("live.y4m").c_str(), 0600), 0);
    const std::vector<std::pair<std::string, std::string>> test_cameras{
        {"{source: frame.png}", "is a file"},
        {"{source: 'filesrc location=" + folder.path("frame.png") + " ! decodebin'}", "is a file"},
        {"{source: 'file:///clip.mp4'}", "is a file"},
        {"{source: live.y4m, clock: video}", "camera.clock"}};
    for (const auto& [camera, words] : test_cameras) {
        for (const char* hardware : {"/dev/null", "/dev/ttyUSB0", "udp://192.0.2.1:9000"})
            EXPECT_CONTAINS(refusal_with(folder, camera, hardware), words);
        for (const std::string& harmless : {pty.link().port, std::string("udp://127.1.2.3:9000")})
            EXPECT_EQ(refusal_with(folder, camera, harmless), "") << camera;
    }
    EXPECT_EQ(refusal_with(folder, "{source: live.y4m}", "/dev/ttyUSB0"), "");
    EXPECT_EQ(
        refusal_with(folder, "{source: 'filesrc location=" + folder.path("live.y4m") + " ! y4mdec'}", "/dev/ttyUSB0"),
        "");
}

// IPv6's loopback is outside 127.0.0.0/8, so it counts as hardware, though nothing leaves the machine.
TEST(TestSettings, RunAndCalibrateMotorsRefuseToArmWithThem) {
    const Scratch folder;
    const TwinProcess twin(folder, 1);
    for (const Outcome& outcome : {twin.run("real", 1, {"--set", "radio.port=udp://[::1]:9"}),
                                   twin.calibrate("motors", {"--arm", "--set", "radio.port=udp://[::1]:9"})}) {
        EXPECT_EQ(outcome.status, 1);
        EXPECT_CONTAINS(outcome.errors, "camera.clock set to video");
    }
}

TEST(Supervision, ARunWithMiswiredRobotsStopsThemNamesTheCureAndFails) {
    const Scratch folder;
    const TwinProcess twin(folder, 3, {"--miswire"});
    const Outcome outcome = twin.run("real", 8, {"--strategy", "chaser"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_CONTAINS(outcome.errors, "calibrate motors");
    for (const char* robot : {"blue 1", "blue 2"}) {
        const std::vector<Pose> poses = twin.truth(robot);
        EXPECT_LT(path_length({poses.begin() + 4 * 60, poses.begin() + 8 * 60 - 5}), 0.001) << robot;
    }
}

}  // namespace
}  // namespace mirobridge::test
