#include <gtest/gtest.h>

#include <filesystem>

#include "config/camera_calibration.hpp"
#include "room.hpp"
#include "tests/support/process.hpp"
#include "vision/capture/capture.hpp"

namespace mirobridge::test {
namespace {

class CalibrateCamera : public testing::Test {
protected:
    std::string shoot() const {
        return scratch.write("field.y4m", room.video(1, 60, [](int) { return Lineup{}; }));
    }

    Outcome calibrate(const std::string& field, std::vector<std::string> more) const {
        more.insert(more.begin(), {"calibrate", "camera", shoot(), "--lab", lab, "--field", field});
        return run_mirobridge(more);
    }

    Scratch scratch;
    std::string lab = scratch.path("lab.yaml");
    Room room{"mirosot-small", 4};
};

TEST_F(CalibrateCamera, ReportsItsResidualAndDrawsTheFieldBesideTheLabFile) {
    const Outcome outcome = calibrate("mirosot-small", {"--height", std::to_string(room.optics.lens.elevation)});
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_CONTAINS(outcome.output, "mm RMS, on 100 % of the walls");
    EXPECT_CONTAINS(outcome.output, "(as given)");
    EXPECT_CONTAINS(calibrate("mirosot-small", {}).output, "(as given)");  // the new lab file has the height
    EXPECT_LT(room.worst_error(config::camera_calibration(config::load_lab(lab)).camera), 0.001);

    const vision::Picture drawing = vision::grab_frame({.source = scratch.path("lab.calibration.jpg")}, 0);
    const vision::Pixel on_line = room.optics.lens.pixel_of({0, 0.4}, 0) * 2;
    EXPECT_GT(drawing.frame().v.at(static_cast<int>(on_line.x + 1), static_cast<int>(on_line.y)), 140);  // magenta
}

TEST_F(CalibrateCamera, WritesNothingWhenClicksAreNeeded) {
    const Outcome outcome = calibrate("mirosot-large", {});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_CONTAINS(outcome.errors, "give --corners");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 1);
}

TEST_F(CalibrateCamera, DetectSaysWhenTheCameraHasMovedSince) {
    ASSERT_EQ(calibrate("mirosot-small", {}).status, 0);
    EXPECT_EQ(run_mirobridge({"detect", shoot(), "--lab", lab}).errors, "");
    room.optics.lens.tilt.x += 0.006;
    const Outcome outcome = run_mirobridge({"detect", shoot(), "--lab", lab});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_CONTAINS(outcome.errors, "the camera or the field has moved");
}

}  // namespace
}  // namespace mirobridge::test
