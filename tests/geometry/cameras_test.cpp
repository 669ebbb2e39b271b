#include "tools/app/runtime/vision_sources.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include "room.hpp"
#include "tests/support/process.hpp"

namespace mirobridge::test {
namespace {

/// Long enough for any machine; nothing waits it out.
constexpr Seconds patience{120};

/// The large field under two cameras, each calibrated by the program with no clicks.
class TwoCameras : public testing::Test {
protected:
    void calibrate(const std::string& clock, const std::string& right_source = "right.y4m") {
        const std::string lab =
            scratch.write("lab.yaml", fmt::format("field: mirosot-large\n"
                                                  "camera: {{source: left.y4m, clock: {}, height: 2.5, part: left}}\n"
                                                  "more_cameras: [{{source: {}, height: 2.5, part: right}}]\n",
                                                  clock, right_source));
        for (const auto& [camera, video] : {std::pair{"0", "left.y4m"}, {"1", "right.y4m"}}) {
            const Outcome outcome =
                run_mirobridge({"calibrate", "camera", scratch.path(video), "--lab", lab, "--camera", camera});
            ASSERT_EQ(outcome.status, 0) << outcome.errors;
        }
    }

    void film_nothing(int left_frames, int right_frames) {
        scratch.write("left.y4m", left.video(left_frames, 50, [](int) { return Lineup{}; }));
        scratch.write("right.y4m", right.video(right_frames, 50, [](int) { return Lineup{}; }));
    }

    config::Lab lab() const { return config::load_lab(scratch.path("lab.yaml")); }

    Scratch scratch;
    Room left = Room("mirosot-large", 5, 800, 600).over(vision::FieldPart::left, pi / 2);
    Room right = Room("mirosot-large", 6, 800, 600).over(vision::FieldPart::right, -pi / 2);
};

Lineup crossing(double time) {
    const Vec2 velocity{1, 0.2};
    const auto at = [&](Vec2 start) { return Motion{{start + velocity * time, Angle::of(velocity)}, velocity}; };
    return {{at({-0.6, 0.2})}, at({-0.55, -0.5})};
}

TEST_F(TwoCameras, ARobotThatCrossesKeepsOneIdentityAndJumpsByUnderFiveMillimetres) {
    // The rates differ, so the two pictures of a pair are up to 8 ms, or 8 mm, apart.
    scratch.write("left.y4m", left.video(60, 50, [](int frame) { return crossing(frame / 50.0); }));
    scratch.write("right.y4m", right.video(72, 60, [](int frame) { return crossing(frame / 60.0); }));
    calibrate("video");
    const auto cameras = runtime::open_vision_source(lab());
    std::vector<Vec2> errors;
    while (const Observation* seen = cameras->next(patience)) {
        const Lineup truth = crossing(seen->time.count());
        ASSERT_EQ(seen->robots.size(), 1) << seen->time.count();
        EXPECT_EQ(seen->robots[0].id, (RobotId{Team::blue, 0}));
        EXPECT_TRUE(seen->unidentified.empty()) << seen->time.count();
        EXPECT_LT(distance(seen->ball.value(), truth.ball->pose.position), 0.005) << seen->time.count();
        errors.push_back(seen->robots[0].pose.position - truth.robots[0].pose.position);
        EXPECT_LT(length(errors.back()), 0.005);
    }
    ASSERT_EQ(errors.size(), 60);
    double jump = 0;
    for (std::size_t i = 1; i < errors.size(); ++i) jump = std::max(jump, distance(errors[i], errors[i - 1]));
    fmt::print("largest jump {:.2f} mm\n", 1000 * jump);
    EXPECT_LT(jump, 0.005);
    EXPECT_TRUE(cameras->take_warnings().empty());
}

TEST_F(TwoCameras, EitherOneEndingEndsBothAndIsNamed) {
    for (const bool left_ends : {true, false}) {
        film_nothing(left_ends ? 3 : 6, left_ends ? 6 : 3);
        if (left_ends) calibrate("video");
        const auto cameras = runtime::open_vision_source(lab());
        int count = 0;
        while (cameras->next(patience) != nullptr) ++count;
        EXPECT_EQ(count, 3);
        EXPECT_TRUE(cameras->ended());
        EXPECT_CONTAINS(cameras->source(), left_ends ? "left.y4m" : "right.y4m");
    }
}

TEST_F(TwoCameras, AStalledSecondCameraStopsObservationsUntilItSendsAgain) {
    film_nothing(1, 1);
    ASSERT_EQ(::mkfifo(scratch.path("fifo").c_str(), 0600), 0);
    calibrate("video", "fifo");
    const int fifo = ::open(scratch.path("fifo").c_str(), O_RDWR);
    const auto cameras = runtime::open_vision_source(lab());
    ASSERT_TRUE(eventually([&] {
        EXPECT_EQ(cameras->next(Seconds(0.01)), nullptr);
        return cameras->source().ends_with("fifo");
    }));
    EXPECT_FALSE(cameras->ended());

    const std::string video = scratch.read("right.y4m");
    EXPECT_EQ(::write(fifo, video.data(), video.size()), std::ssize(video));
    const Observation* seen = cameras->next(patience);
    ASSERT_NE(seen, nullptr);
    EXPECT_EQ(seen->time, Seconds(0));
    ::close(fifo);
}

TEST_F(TwoCameras, OnTheWallClockASilentSecondCameraIsAStallToo) {
    film_nothing(1, 1);
    ASSERT_EQ(::mkfifo(scratch.path("fifo").c_str(), 0600), 0);
    calibrate("wall", "fifo");
    const auto cameras = runtime::open_vision_source(lab());
    EXPECT_TRUE(eventually([&] {
        EXPECT_EQ(cameras->next(Seconds(0.01)), nullptr);
        return cameras->source().ends_with("fifo");
    }));
}

TEST_F(TwoCameras, TheBumpedOneIsNamed) {
    film_nothing(1, 1);
    calibrate("video");
    right.optics.lens.position.y += 0.02;
    film_nothing(1, 1);
    const auto cameras = runtime::open_vision_source(lab());
    ASSERT_NE(cameras->next(patience), nullptr);
    const std::vector<std::string> warnings = cameras->take_warnings();
    ASSERT_EQ(warnings.size(), 1);
    EXPECT_CONTAINS(warnings[0], "right.y4m: the camera or the field has moved");
}

}  // namespace
}  // namespace mirobridge::test
