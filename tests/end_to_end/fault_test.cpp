#include <gtest/gtest.h>

#include <csignal>

#include "tests/radio/far_end.hpp"
#include "tests/support/process.hpp"
#include "tools/app/runtime/camera_watch.hpp"

// The whole program on the wall clock, with the twin's camera and a radio of the test's own. These tests check
// what happens; how soon is checked where time is an argument.
namespace mirobridge::test {
namespace {

class RunFault : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_TRUE(eventually([&] { return twin.errors().find("is running") != std::string::npos; }));
        run.emplace(std::vector<std::string>{"run", folder.path("lab.yaml"), "--mode", "real", "--arm", "--headless",
                                             "--strategy", "chaser", "--set", "radio.port=" + robots.link().port});
        ASSERT_TRUE(eventually([&] { return robots.ever_moved(); })) << run->errors();
    }

    bool all_stop() {
        return eventually([&] { return !robots.is_moving(0) && !robots.is_moving(1) && !robots.is_moving(2); });
    }

    bool says(const std::string& words) {
        return eventually([&] { return run->errors().find(words) != std::string::npos; });
    }

    /// Another twenty frames come, and all are stops.
    bool stays_stopped() {
        const auto before = std::ssize(robots.listen());
        return eventually([&] { return std::ssize(robots.listen()) > before + 100; }) &&
               std::all_of(robots.listen().begin() + before, robots.listen().begin() + before + 100,
                           [](const radio::Heard& heard) { return heard.throttle == Throttle{}; });
    }

    Scratch folder;
    Process twin{{"twin", folder.path()}};
    FarEnd robots{"team-int8", {0, 1, 2}};
    std::optional<Process> run;
};

class RunSignal : public RunFault, public testing::WithParamInterface<int> {};

TEST_P(RunSignal, EndsWithAStopFrame) {
    run->signal(GetParam());
    EXPECT_EQ(run->wait(), GetParam() == SIGKILL ? 128 + SIGKILL : 0) << run->errors();
    EXPECT_TRUE(all_stop());
    EXPECT_EQ(robots.skipped_bytes(), 0U);
}

INSTANTIATE_TEST_SUITE_P(Fault, RunSignal, testing::Values(SIGINT, SIGTERM, SIGHUP, SIGKILL));

TEST_F(RunFault, ASuspendedProgramIsStoppedAndComesBackDisarmed) {
    run->signal(SIGSTOP);
    EXPECT_TRUE(all_stop());
    run->signal(SIGCONT);
    EXPECT_TRUE(says("error: "));
    EXPECT_TRUE(stays_stopped());
}

TEST_F(RunFault, AStalledCameraStopsTheRobotsAndTheyStayStoppedWhenItResumes) {
    twin.signal(SIGSTOP);
    EXPECT_TRUE(says("the camera has stalled"));
    EXPECT_TRUE(all_stop());
    twin.signal(SIGCONT);
    EXPECT_TRUE(stays_stopped());
}

TEST_F(RunFault, ACameraThatEndsStopsTheRobotsAndIsNamed) {
    twin.signal(SIGKILL);
    EXPECT_EQ(run->wait(), 1);
    EXPECT_CONTAINS(run->errors(), "camera.y4m");
    EXPECT_TRUE(all_stop());
}

TEST(CameraWatch, AStallIsReportedOnceAfterHalfASecondAndACameraIsGoneAfterTen) {
    runtime::CameraWatch watch(Seconds(0));
    Seconds now{};
    const auto look_in_vain_until = [&](double end) {
        while (now < Seconds(end)) watch.looked(now += Seconds(0.125), false);
    };
    look_in_vain_until(3);
    EXPECT_FALSE(watch.has_just_stalled()) << "it is still starting";
    watch.looked(now, true);
    look_in_vain_until(3.375);
    EXPECT_FALSE(watch.has_just_stalled());
    look_in_vain_until(3.5);
    EXPECT_TRUE(watch.has_just_stalled());
    look_in_vain_until(12.875);
    EXPECT_FALSE(watch.has_just_stalled());
    EXPECT_FALSE(watch.is_gone());
    look_in_vain_until(13);
    EXPECT_TRUE(watch.is_gone());
}

TEST(CameraWatch, TheCameraIsNotBlamedForATimeInWhichTheProgramWasSuspended) {
    runtime::CameraWatch watch(Seconds(0));
    watch.looked(Seconds(0.1), true);
    watch.looked(Seconds(60), false);
    EXPECT_FALSE(watch.has_just_stalled());
    EXPECT_FALSE(watch.is_gone());
}

}  // namespace
}  // namespace mirobridge::test
