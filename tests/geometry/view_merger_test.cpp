#include "vision/detect/view_merger.hpp"

#include <gtest/gtest.h>

namespace mirobridge::test {
namespace {

/// Two cameras that look straight down, and overlap from x = -0.28 to 0.28.
class ViewMerger : public testing::Test {
protected:
    static vision::CameraModel camera_over(double x) {
        return {.width = 640,
                .height = 480,
                .focal_x = 500,
                .focal_y = 500,
                .principal_point = {319.5, 239.5},
                .position = {x, 0}};
    }

    vision::DetectedRobot robot(std::size_t camera, std::optional<int> number, Vec2 place, double degrees = 0) const {
        return {Team::blue, number, {place, Angle::from_degrees(degrees)}, cameras[camera].to_pixel(place, 0)};
    }

    vision::DetectedBall ball(std::size_t camera, Vec2 place) const {
        return {place, cameras[camera].to_pixel(place, 0)};
    }

    Observation merge(const vision::Detections& left, const vision::Detections& right) {
        merger.update(0, left);
        merger.update(1, right);
        Observation observation;
        merger.merge(left.time, Seconds(0.05), observation);
        return observation;
    }

    std::vector<vision::CameraModel> cameras{camera_over(-1), camera_over(1)};
    vision::ViewMerger merger{cameras, Field{}};
};

TEST_F(ViewMerger, WhatBothCamerasShowIsReportedOnceAndHalfwayBetween) {
    const Observation seen =
        merge({.ball = ball(0, {-0.002, 0.3}), .robots = {robot(0, 1, {-0.005, 0}, 178), robot(0, {}, {-0.01, -0.3})}},
              {.ball = ball(1, {0.002, 0.3}), .robots = {robot(1, 1, {0.005, 0}, -178), robot(1, {}, {0.01, -0.3})}});
    ASSERT_EQ(seen.robots.size(), 1);
    ASSERT_EQ(seen.unidentified.size(), 1);
    EXPECT_NEAR(seen.robots[0].pose.position.x, 0, 1e-6);
    EXPECT_NEAR(seen.robots[0].pose.heading.size(), pi, 1e-6);
    EXPECT_NEAR(seen.unidentified[0].x, 0, 1e-6);
    EXPECT_NEAR(seen.ball.value().x, 0, 1e-6);
}

TEST_F(ViewMerger, ATopCutByAPicturesEdgeIsWhatTheOtherCameraSays) {
    for (const std::optional<int> mistake : {std::optional(2), std::optional<int>()}) {
        const Observation seen =
            merge({.robots = {robot(0, mistake, {0.25, 0})}}, {.robots = {robot(1, 1, {0.27, 0})}});
        ASSERT_EQ(seen.robots.size(), 1);
        EXPECT_EQ(seen.robots[0].id.number, 1);
        EXPECT_EQ(seen.robots[0].pose.position.x, 0.27);
        EXPECT_TRUE(seen.unidentified.empty());
    }
}

TEST_F(ViewMerger, TouchingUnidentifiedRobotsStayTwo) {
    const Observation seen = merge({.robots = {robot(0, {}, {0, 0}), robot(0, {}, {0, 0.075})}},
                                   {.robots = {robot(1, {}, {0, 0.07}), robot(1, {}, {0, 0.005})}});
    EXPECT_EQ(seen.unidentified.size(), 2);
}

TEST_F(ViewMerger, OneNameIsNeverInTwoPlaces) {
    const Observation seen = merge({.robots = {robot(0, 1, {-1, 0})}}, {.robots = {robot(1, 1, {1, 0.9})}});
    ASSERT_EQ(seen.robots.size(), 1);
    EXPECT_EQ(seen.robots[0].pose.position.x, -1);
}

TEST_F(ViewMerger, AnEarlierFrameIsCarriedForwardAtItsOwnSpeed) {
    merge({.time = Seconds(0.01)}, {.time = Seconds(0), .ball = ball(1, {1, 0})});
    const Observation seen = merge({.time = Seconds(0.03)}, {.time = Seconds(0.02), .ball = ball(1, {1.04, 0})});
    EXPECT_NEAR(seen.ball.value().x, 1.06, 1e-9);
}

TEST_F(ViewMerger, AnOldFrameIsLeftOut) {
    EXPECT_FALSE(merge({.time = Seconds(0.1)}, {.time = Seconds(0), .ball = ball(1, {1, 0})}).ball);
}

}  // namespace
}  // namespace mirobridge::test
