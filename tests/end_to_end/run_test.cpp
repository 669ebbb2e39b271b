#include <gtest/gtest.h>

#include <filesystem>

#include "tests/lab/twin_process.hpp"
#include "tests/radio/far_end.hpp"

namespace mirobridge::test {
namespace {

/// What each robot was told in each `team-int8` frame of three seconds of real footage.
std::vector<radio::Heard> run_on_footage(const std::string& video, bool arm) {
    const Scratch folder;
    const std::string lab = folder.path("lab.yaml");
    const Outcome taught = run_mirobridge({"calibrate",
                                           "camera",
                                           video,
                                           "--lab",
                                           lab,
                                           "--field",
                                           "mirosot-small",
                                           "--corners",
                                           "40,0",
                                           "600,0",
                                           "602,477",
                                           "39,479",
                                           "--robot",
                                           "blue:0@250,211,-15",
                                           "--robot",
                                           "blue:1@50,281,25",
                                           "--robot",
                                           "blue:2@75,380,0",
                                           "--ball",
                                           "60,323"});
    EXPECT_EQ(taught.status, 0) << taught.errors;
    FarEnd robots("team-int8", {0, 1, 2});
    std::vector<std::string> command{"run",
                                     lab,
                                     "--mode",
                                     "real",
                                     "--headless",
                                     "--strategy",
                                     "chaser",
                                     "--seconds",
                                     "3",
                                     "--set",
                                     "team=blue",
                                     "--set",
                                     "camera.source=" + video,
                                     "--set",
                                     "camera.clock=video",
                                     "--set",
                                     "radio.port=" + robots.link().port,
                                     "--set",
                                     "radio.format=team-int8"};
    if (arm) command.emplace_back("--arm");
    const Outcome outcome = run_mirobridge(command);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return robots.listen();
}

TEST(Run, OnRealFootageTheChasersSteerAtTheBallOnlyWhenArmed) {
    const std::string video = shared_path("footage/robocin-halves/static.mp4");
    if (video.empty()) GTEST_SKIP() << "the reference footage is not beside this checkout";
    const auto moves = [](const radio::Heard& heard) { return heard.throttle != Throttle{}; };
    constexpr std::size_t slots = 5;

    const std::vector<radio::Heard> armed = run_on_footage(video, true);
    ASSERT_GE(armed.size(), 76 * slots);
    EXPECT_LE(armed.size(), 80 * slots);
    // By the labels, the ball is 101° to robot 1's right and 105° to robot 2's left.
    EXPECT_GT(armed[1].throttle.left, armed[1].throttle.right);
    EXPECT_GT(armed[2].throttle.right, armed[2].throttle.left);
    EXPECT_TRUE(std::none_of(armed.end() - slots, armed.end(), moves));

    const std::vector<radio::Heard> disarmed = run_on_footage(video, false);
    EXPECT_GE(disarmed.size(), 76 * slots);
    EXPECT_TRUE(std::ranges::none_of(disarmed, moves));
}

TEST(Run, WhatIsMissingBusyOrOfTheWrongSizeGetsOneMessageAndChangesNothing) {
    const Scratch folder;
    const TwinProcess twin(folder, 1);
    const std::string before = folder.read("lab.yaml") + folder.read("lab.calibration.yaml");
    const auto expect_refusal = [&](const std::string& setting, const std::string& words) {
        const Outcome outcome = twin.run("real", 1, {"--set", setting});
        EXPECT_EQ(outcome.status, 1) << setting;
        EXPECT_CONTAINS(outcome.errors, words);
        EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
    };
    expect_refusal("camera.source=" + folder.path("no-camera"), "no-camera");
    expect_refusal("radio.port=" + folder.path("no-port"), "no-port");
    expect_refusal("radio.prot=x", "port");
    expect_refusal(
        "camera.source=" + folder.write("small.y4m", "YUV4MPEG2 W32 H32 F60:1 C420\nFRAME\n" + std::string(1536, 'x')),
        "640");
    {
        const Process other({"run", twin.lab_file(), "--mode", "real", "--headless"});
        ASSERT_TRUE(eventually([&] { return other.errors().find("Mode real") != std::string::npos; }));
        expect_refusal("team=blue", "is busy");
    }
    EXPECT_EQ(folder.read("lab.yaml") + folder.read("lab.calibration.yaml"), before);
    EXPECT_CONTAINS(run_mirobridge({"run", folder.path("no-lab.yaml")}).errors, "no-lab.yaml");
}

TEST(Run, WrongUsageExitsWithTwoAndSaysWhatThereIs) {
    const Outcome outcome = run_mirobridge({"run", "--headless", "--strategy", "chase"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_CONTAINS(outcome.errors, "chaser");
    EXPECT_EQ(run_mirobridge({"run", "--mode", "fast"}).status, 2);
    EXPECT_EQ(run_mirobridge({"run", "--listen", "8750"}).status, 2);
}

TEST(Run, EveryExampleLabPlaysInTheSimulator) {
    int examples = 0;
    for (const auto& entry : std::filesystem::directory_iterator(source_path("examples/labs"))) {
        const Outcome outcome = run_mirobridge({"run", entry.path(), "--headless", "--seconds", "0.2"});
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        EXPECT_CONTAINS(outcome.output, "after 0.2 s");
        ++examples;
    }
    EXPECT_GE(examples, 3);
}

TEST(Demo, SetsTheTwinUpForItsScene) {
    const Outcome outcome = run_mirobridge({"demo", "--scene", "flock", "--headless", "--seconds", "0.2"});
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_CONTAINS(outcome.output, "flock ended");
}

TEST(Twin, LeavesSomeoneElsesLabFileAlone) {
    const Scratch folder;
    folder.write("lab.yaml", "team: yellow # mine\n");
    EXPECT_EQ(run_mirobridge({"twin", folder.path()}).status, 1);
    EXPECT_EQ(folder.read("lab.yaml"), "team: yellow # mine\n");
}

}  // namespace
}  // namespace mirobridge::test
