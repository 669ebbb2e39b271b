#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "fake_camera.hpp"
#include "tests/support/scratch.hpp"
#include "vision/capture/frame_reader.hpp"

namespace mirobridge::vision {
namespace {

using test::FakeCamera;

class V4l2 : public testing::Test {
protected:
    void open() { reader = open_reader(settings); }
    std::string refusal() {
        return test::error_of([&] { open(); });
    }

    Frame read() {
        EXPECT_TRUE(reader->read(picture, {}));
        return picture.frame();
    }
    std::string failure() {
        return test::error_of([&] { reader->read(picture, {}); });
    }

    FakeCamera camera;
    CaptureSettings settings{
        .source = FakeCamera::path, .width = FakeCamera::width, .height = FakeCamera::height, .rate = 30};
    std::unique_ptr<FrameReader> reader;
    Picture picture;
};

TEST_F(V4l2, GivesOnlyTheNewestFrameWithItsOwnTimeAndHandsEveryBufferBack) {
    open();
    for (const int grey : {50, 100, 150}) camera.shoot(camera.grey(grey)).timestamp = {7, grey * 1000L};
    EXPECT_EQ(read().format, PixelFormat::yuyv);
    EXPECT_TRUE(std::ranges::all_of(picture.bytes(), [](int byte) { return byte == 150; }));
    EXPECT_DOUBLE_EQ(reader->timestamp()->count(), 7.15);
    EXPECT_EQ(camera.free_buffers(), 4U);
    EXPECT_TRUE(reader->warnings().empty());
    reader.reset();
    EXPECT_EQ(camera.mappings(), 0);
}

TEST_F(V4l2, ATimeOnAnUnknownClockIsNotPassedOn) {
    open();
    camera.shoot(camera.grey(50)).flags = V4L2_BUF_FLAG_TIMESTAMP_COPY;
    read();
    EXPECT_FALSE(reader->timestamp());
}

TEST_F(V4l2, SignalsAndEmptyWakeUpsLoseNothing) {
    camera.is_interrupted = true;
    camera.while_waiting = [&, waits = 0]() mutable {
        if (++waits == 3) camera.shoot(camera.grey(70));
    };
    open();
    EXPECT_EQ(read().y.at(5, 5), 70);
}

TEST_F(V4l2, AWaitEndsWhenAStopIsRequested) {
    std::stop_source stop;
    camera.while_waiting = [&] { stop.request_stop(); };
    open();
    EXPECT_FALSE(reader->read(picture, stop.get_token()));
}

TEST_F(V4l2, MakesDoWithOneBuffer) {
    camera.buffer_count = 1;
    open();
    for (const int grey : {50, 100}) {
        camera.shoot(camera.grey(grey));
        EXPECT_EQ(read().y.at(0, 0), grey);
    }
}

TEST_F(V4l2, Nv12HasItsColourAfterItsPaddedBrightness) {
    camera.top_rates = {{V4L2_PIX_FMT_NV12, 30}};
    open();
    camera.shoot(camera.rows([](int row) { return row; }));
    const Frame frame = read();
    EXPECT_EQ(frame.y.at(63, 47), 47);
    EXPECT_EQ(frame.u.at(0, 0), 48);
    EXPECT_EQ(frame.v.at(63, 47), 71);
}

TEST_F(V4l2, UyvyStartsWithColour) {
    camera.top_rates = {{V4L2_PIX_FMT_UYVY, 30}};
    open();
    FakeCamera::Bytes bytes = camera.grey(0);
    std::ranges::copy(std::array{1, 2, 3, 4}, bytes.begin());
    camera.shoot(bytes);
    const Frame frame = read();
    EXPECT_EQ((std::array<int, 4>{frame.u.at(0, 0), frame.y.at(0, 0), frame.v.at(0, 0), frame.y.at(1, 0)}),
              (std::array{1, 2, 3, 4}));
}

TEST_F(V4l2, TheJpegColourSpaceIsFullRangeWithoutSayingSo) {
    camera.picture.colorspace = V4L2_COLORSPACE_JPEG;
    open();
    camera.shoot(camera.grey(50));
    EXPECT_TRUE(read().full_range);
}

TEST_F(V4l2, OtherColourSpacesAreNot) {
    open();
    camera.shoot(camera.grey(50));
    EXPECT_FALSE(read().full_range);
}

TEST_F(V4l2, OfAnInterlacedPictureOneFieldIsUsed) {
    camera.picture.field = V4L2_FIELD_INTERLACED;
    open();
    camera.shoot(camera.rows([](int row) { return row % 2 == 0 ? row : 200; }));
    const Frame frame = read();
    for (int row = 0; row < frame.height; ++row) EXPECT_EQ(frame.y.at(0, row), row / 2 * 2);
    EXPECT_CONTAINS(reader->warnings().at(0), "interlaced");
}

TEST_F(V4l2, AFieldThatFillsHalfABufferIsSpreadOverThePicture) {
    camera.picture.field = V4L2_FIELD_SEQ_TB;
    open();
    camera.shoot(camera.rows([](int row) { return row; }));
    const Frame frame = read();
    for (int row = 0; row < frame.height; ++row) EXPECT_EQ(frame.y.at(0, row), row / 2);
}

TEST_F(V4l2, OfAlternatingFieldsOnlyTheTopOnesCount) {
    camera.picture.field = V4L2_FIELD_ALTERNATE;
    open();
    camera.shoot(camera.grey(50)).field = V4L2_FIELD_TOP;
    camera.shoot(camera.grey(100)).field = V4L2_FIELD_BOTTOM;
    EXPECT_EQ(read().y.at(0, 0), 50);
}

TEST_F(V4l2, TakesMjpegWhenOnlyThatIsFastEnough) {
    settings.rate = 60;
    open();
    camera.shoot(camera.grey(90));
    EXPECT_NEAR(read().y.at(30, 20), 90, 1);
    EXPECT_EQ(reader->rate(), 60);
}

TEST_F(V4l2, ReadsJpegWithNoHuffmanTablesAndWithZerosAfterItsEnd) {
    camera.top_rates = {{V4L2_PIX_FMT_JPEG, 30}};
    open();
    FakeCamera::Bytes jpeg = camera.grey(90);
    const auto marker = [&](std::uint8_t code) {
        const std::array<std::uint8_t, 2> bytes{0xFF, code};
        return std::search(jpeg.begin(), jpeg.end(), bytes.begin(), bytes.end());
    };
    ASSERT_LT(marker(0xC4), marker(0xDA));  // the tables come last before the scan
    jpeg.erase(marker(0xC4), marker(0xDA));
    jpeg.resize(jpeg.size() + 100);
    camera.shoot(jpeg);
    EXPECT_NEAR(read().y.at(30, 20), 90, 1);
}

TEST_F(V4l2, AModeThatTheCameraFailsOnIsPassedOver) {
    camera.broken_encoding = V4L2_PIX_FMT_YUYV;
    open();
    EXPECT_EQ(camera.picture.pixelformat, V4L2_PIX_FMT_MJPEG);
}

TEST_F(V4l2, ARateThatCannotBeSetIsStillAskedFor) {
    camera.top_rates = {{V4L2_PIX_FMT_YUYV, 25}};
    camera.errors[VIDIOC_S_PARM] = ENOTTY;
    open();
    EXPECT_EQ(reader->rate(), 25);
}

TEST_F(V4l2, LocksEveryControlAndSaysWhatWasNotGranted) {
    settings.exposure = 0.004;
    settings.white_balance = 9000;
    settings.focus = 10;
    settings.mains = 50;
    settings.rate = 120;
    open();
    EXPECT_EQ(camera.controls[V4L2_CID_EXPOSURE_ABSOLUTE], 40);
    EXPECT_EQ(camera.controls[V4L2_CID_AUTO_WHITE_BALANCE] + camera.controls[V4L2_CID_FOCUS_AUTO], 0);
    EXPECT_EQ(camera.controls[V4L2_CID_POWER_LINE_FREQUENCY], V4L2_CID_POWER_LINE_FREQUENCY_50HZ);
    ASSERT_EQ(reader->warnings().size(), 3U);
    EXPECT_CONTAINS(reader->warnings()[0], "MJPEG at 60");
    EXPECT_CONTAINS(reader->warnings()[1], "camera.white_balance is 6500, not the 9000");
    EXPECT_CONTAINS(reader->warnings()[2], "camera.focus is ignored");
}

TEST_F(V4l2, AFlaggedOrShortFrameGivesWayToTheWholeOneBeforeIt) {
    open();
    camera.shoot(camera.grey(50)).timestamp = {7, 0};
    camera.shoot(camera.grey(100)).flags |= V4L2_BUF_FLAG_ERROR;
    camera.shoot(camera.grey(150)).bytesused /= 2;
    EXPECT_EQ(read().y.at(0, 0), 50);
    EXPECT_EQ(reader->timestamp(), Seconds(7));
    EXPECT_EQ(camera.free_buffers(), 4U);
}

TEST_F(V4l2, AJpegThatIsCutShortIsSkipped) {
    settings.encoding = Encoding::mjpeg;
    open();
    camera.shoot(camera.grey(50));
    camera.shoot(camera.grey(150)).bytesused -= 20;
    camera.shoot({});
    EXPECT_NEAR(read().y.at(63, 47), 50, 1);
}

TEST_F(V4l2, ACameraWhoseEveryFrameIsDamagedIsNamed) {
    open();
    camera.while_waiting = [&] { camera.shoot(camera.grey(50)).flags |= V4L2_BUF_FLAG_ERROR; };
    EXPECT_CONTAINS(failure(), "every frame arrives damaged");
}

TEST_F(V4l2, TheStreamStartsAgainAfterEachPassingError) {
    open();
    for (const int grey : {50, 100}) {
        camera.errors[VIDIOC_DQBUF] = EIO;
        camera.while_waiting = [&] { camera.shoot(camera.grey(grey)); };
        EXPECT_EQ(read().y.at(0, 0), grey);
    }
    camera.errors[VIDIOC_DQBUF] = EIO;
    camera.while_waiting = [&] { camera.errors[VIDIOC_DQBUF] = EIO; };
    EXPECT_CONTAINS(failure(), "the camera failed (Input/output error)");
}

TEST_F(V4l2, ACameraThatDisappearsIsNamed) {
    open();
    EXPECT_CONTAINS(failure(), std::string(FakeCamera::path) + ": the camera has disappeared");
}

TEST_F(V4l2, ANodeThatCannotBeUsedIsRefusedWithItsCure) {
    camera.open_error = EACCES;
    EXPECT_CONTAINS(refusal(), "usermod -aG video");
    camera.open_error = 0;
    camera.errors = {{VIDIOC_QUERYCAP, ENOTTY}};
    EXPECT_CONTAINS(refusal(), "not a camera");
    camera.errors = {{VIDIOC_S_FMT, EBUSY}};
    EXPECT_CONTAINS(refusal(), "the camera is busy");
    camera.errors = {};
    camera.top_rates = {{V4L2_PIX_FMT_SGRBG8, 60}};
    EXPECT_CONTAINS(refusal(), "offers none of");
    camera.abilities = V4L2_CAP_META_CAPTURE | V4L2_CAP_STREAMING;
    EXPECT_CONTAINS(refusal(), "lowest-numbered node");
    camera.abilities = V4L2_CAP_VIDEO_CAPTURE_MPLANE | V4L2_CAP_STREAMING;
    EXPECT_CONTAINS(refusal(), "pipeline with v4l2src");
}

TEST_F(V4l2, AFullUsbBusIsNamedAndLeavesNothingMapped) {
    camera.errors[VIDIOC_STREAMON] = ENOSPC;
    EXPECT_CONTAINS(refusal(), "set camera.pixel_format to mjpeg");
    EXPECT_EQ(camera.mappings(), 0);
}

}  // namespace
}  // namespace mirobridge::vision
