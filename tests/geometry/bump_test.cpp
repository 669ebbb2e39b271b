#include <gtest/gtest.h>

#include "room.hpp"
#include "tests/support/scratch.hpp"
#include "vision/geometry/bump_watch.hpp"

namespace mirobridge::test {
namespace {

class Bump : public testing::Test {
protected:
    /// The warnings from three seconds of one picture at 60 frames a second.
    std::vector<std::string> show(const vision::Picture& picture, int frames = 180) {
        std::vector<std::string> warnings;
        for (int frame = 0; frame < frames; ++frame) {
            if (const auto warning = watch.check(picture.frame())) warnings.push_back(*warning);
        }
        return warnings;
    }

    vision::Picture moved(const std::function<void(twin::Lens&)>& shove) const {
        Room after = room;
        shove(after.optics.lens);
        return after.picture();
    }

    vision::Picture retouched(const std::function<double(int, int, double)>& level) const {
        vision::Picture picture = still;
        retouch(picture, level);
        return picture;
    }

    Room room{"mirosot-small", 3};
    vision::Picture still = room.picture();
    vision::BumpWatch watch{vision::calibrate_camera(still.frame(), room.field, room.request()).calibration.landmarks};
};

TEST_F(Bump, EachKindOfShoveIsReportedOnce) {
    const std::vector<std::function<void(twin::Lens&)>> shoves{
        [](twin::Lens& lens) { lens.position.x += 0.01; }, [](twin::Lens& lens) { lens.position.y -= 0.01; },
        [](twin::Lens& lens) { lens.roll += 0.02; },       [](twin::Lens& lens) { lens.elevation -= 0.04; },
        [](twin::Lens& lens) { lens.tilt.x += 0.04; },     [](twin::Lens& lens) { lens.tilt += Vec2{0.1, 0.15}; }};
    for (std::size_t i = 0; i < shoves.size(); ++i) {
        EXPECT_EQ(show(still).size(), 0) << i;
        EXPECT_EQ(show(moved(shoves[i])).size(), 1) << i;
    }
}

TEST_F(Bump, OneBeforeTheStartShowsInTheFirstFrame) {
    const auto warnings = show(moved([](twin::Lens& lens) { lens.centre.x += 4; }), 1);
    EXPECT_CONTAINS(warnings.at(0), "has moved by about 4 pixels since calibration");
}

TEST_F(Bump, AShakeThatSettlesIsNotOne) {
    EXPECT_EQ(show(still).size(), 0);
    EXPECT_EQ(show(moved([](twin::Lens& lens) { lens.centre.x += 4; }), 30).size(), 0);
    EXPECT_EQ(show(still).size(), 0);
}

TEST_F(Bump, LightIsNotOne) {
    EXPECT_EQ(show(retouched([](int, int, double level) { return level * 0.25; })).size(), 0);
    EXPECT_EQ(show(retouched([](int, int, double level) { return level * 3; })).size(), 0);
    EXPECT_EQ(show(retouched([](int x, int y, double level) { return x > y ? level * 2 + 40 : level / 2; })).size(), 0);
    EXPECT_EQ(show(retouched([](int x, int y, double) { return 8 + x * y % 7; })).size(), 0);
}

TEST_F(Bump, RobotsOnTheLinesAndAStripedShirtOverAThirdOfTheFieldAreNotOne) {
    Lineup crowd;
    for (int i = 0; i < 12; ++i) crowd.robots.push_back({{{i % 2 * 0.6, -0.55 + 0.1 * i}, {}}});
    vision::Picture picture = room.picture(crowd);
    retouch(picture, [](int x, int, double level) { return x < 230 ? 60 + x / 9 % 2 * 140 : level; });
    EXPECT_EQ(show(picture).size(), 0);
}

}  // namespace
}  // namespace mirobridge::test
