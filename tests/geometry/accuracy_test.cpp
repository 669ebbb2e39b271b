#include <fmt/core.h>
#include <gtest/gtest.h>

#include "core/random.hpp"
#include "room.hpp"
#include "vision/detect/detector.hpp"

namespace mirobridge::test {
namespace {

/// Three robots and the ball anywhere, up to the walls, but not on each other.
Lineup scattered(const Field& field, Random& random) {
    std::vector<Motion> places;
    while (places.size() < 4) {
        const Vec2 place{random.within(field.half_length() - 0.055), random.within(field.half_width() - 0.055)};
        const auto is_near = [&](const Motion& other) { return distance(other.pose.position, place) < 0.13; };
        if (std::ranges::none_of(places, is_near)) places.push_back({{place, Angle::from_radians(random.within(pi))}});
    }
    return {{places.begin(), places.begin() + 3}, places.back()};
}

struct Rms {
    double squares = 0;
    int count = 0;

    void add(double error) {
        squares += error * error;
        ++count;
    }
    double value() const { return std::sqrt(squares / count); }
};

class RenderedAccuracy : public testing::TestWithParam<int> {};

TEST_P(RenderedAccuracy, IsWithinOneAndAHalfMillimetresAndOneDegreeWithNoClicks) {
    constexpr int frames = 60;
    const Room room("mirosot-small", GetParam());
    Random random(GetParam());
    Lineup truth = scattered(room.field, random);
    const auto result = vision::calibrate_camera(room.picture(truth).frame(), room.field, room.request());
    vision::Detector detector(result.calibration, room.field);
    Rms position;
    Rms heading;
    Rms ball;
    const auto measure = [&](const vision::Picture& picture) {
        detector.forget();
        const vision::Detections& seen = detector.detect(picture.frame());
        for (const vision::DetectedRobot& robot : seen.robots) {
            ASSERT_TRUE(robot.team == Team::blue && robot.number && *robot.number < 3);
            position.add(1000 * distance(robot.pose.position, truth.robots[*robot.number].pose.position));
            heading.add((robot.pose.heading - truth.robots[*robot.number].pose.heading).degrees());
        }
        if (seen.ball) ball.add(1000 * distance(seen.ball->position, truth.ball->pose.position));
    };
    room.film(
        frames, [&](int) { return truth = scattered(room.field, random); }, measure);

    fmt::print("robots {:.2f} mm and {:.2f}°, ball {:.2f} mm\n", position.value(), heading.value(), ball.value());
    EXPECT_EQ(position.count, 3 * frames);
    EXPECT_GE(ball.count, 0.95 * frames);
    EXPECT_LE(position.value(), 1.5);
    EXPECT_LE(heading.value(), 1);
    EXPECT_LE(ball.value(), 1.5);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RenderedAccuracy, testing::Range(1, 9));

}  // namespace
}  // namespace mirobridge::test
