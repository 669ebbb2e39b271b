#include <gtest/gtest.h>
#include <linux/videodev2.h>

#include <array>
#include <cerrno>
#include <deque>
#include <map>
#include <opencv2/imgcodecs.hpp>

#include "tests/support/scratch.hpp"
#include "vision/capture/v4l2_reader.hpp"

namespace mirobridge::vision {
namespace {

/// A webcam's driver: YUYV with padded rows at up to 30 frames a second, and MJPEG at up to 60.
class FakeWebcam final : public VideoDevice {
public:
    static constexpr int width = 64;
    static constexpr int height = 48;
    static constexpr int stride = 2 * width + 32;

    int request(unsigned long code, void* argument) override {
        switch (code) {
            case VIDIOC_QUERYCAP:
                static_cast<v4l2_capability*>(argument)->capabilities = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING;
                return 0;
            case VIDIOC_S_FMT: return set_format(static_cast<v4l2_format*>(argument)->fmt.pix);
            case VIDIOC_S_PARM: return set_rate(static_cast<v4l2_streamparm*>(argument)->parm.capture.timeperframe);
            case VIDIOC_G_CTRL:
            case VIDIOC_S_CTRL: return control(*static_cast<v4l2_control*>(argument), code == VIDIOC_S_CTRL);
            case VIDIOC_QUERYBUF:
            case VIDIOC_QBUF:
            case VIDIOC_DQBUF: return exchange(code, *static_cast<v4l2_buffer*>(argument));
            default: return 0;
        }
    }
    std::span<const std::uint8_t> map(std::uint32_t offset, std::uint32_t /*length*/) override {
        return buffers_.at(offset);
    }
    void wait(int /*milliseconds*/) override { unplugged = true; }

    /// Takes a picture of one grey.
    void shoot(std::uint8_t grey, int microseconds) {
        v4l2_buffer buffer = queued_.at(0);
        queued_.pop_front();
        std::vector<std::uint8_t> bytes(std::size_t{stride} * height, 255);
        for (int row = 0; row < height; ++row)
            std::fill_n(bytes.begin() + std::ptrdiff_t{row} * stride, 2 * width, grey);
        if (jpeg_) cv::imencode(".jpg", cv::Mat(height, width, CV_8UC3, cv::Scalar::all(grey)), bytes);
        std::ranges::copy(bytes, buffers_.at(buffer.index).begin());
        buffer.bytesused = static_cast<std::uint32_t>(bytes.size());
        buffer.flags = V4L2_BUF_FLAG_TIMESTAMP_MONOTONIC;
        buffer.timestamp = {7, microseconds};
        filled_.push_back(buffer);
    }

    std::size_t free_buffers() const { return queued_.size(); }

    std::map<std::uint32_t, int> controls{{V4L2_CID_EXPOSURE_AUTO, V4L2_EXPOSURE_APERTURE_PRIORITY},
                                          {V4L2_CID_EXPOSURE_ABSOLUTE, 300},
                                          {V4L2_CID_AUTO_WHITE_BALANCE, 1},
                                          {V4L2_CID_WHITE_BALANCE_TEMPERATURE, 4000},
                                          {V4L2_CID_FOCUS_AUTO, 1},
                                          {V4L2_CID_POWER_LINE_FREQUENCY, 0}};
    bool busy = false;
    bool unplugged = false;

private:
    int set_format(v4l2_pix_format& format) {
        jpeg_ = format.pixelformat == V4L2_PIX_FMT_MJPEG;
        format.width = width;
        format.height = height;
        format.pixelformat = jpeg_ ? V4L2_PIX_FMT_MJPEG : V4L2_PIX_FMT_YUYV;
        format.bytesperline = jpeg_ ? 0 : stride;
        return busy ? EBUSY : 0;
    }

    int set_rate(v4l2_fract& period) const {
        period = {1, std::min(period.denominator / period.numerator, jpeg_ ? 60U : 30U)};
        return 0;
    }

    int control(v4l2_control& control, bool set) {
        if (!controls.contains(control.id)) return EINVAL;
        const bool automatic = controls[V4L2_CID_EXPOSURE_AUTO] != V4L2_EXPOSURE_MANUAL;
        if (set && control.id == V4L2_CID_EXPOSURE_ABSOLUTE && automatic) return EACCES;
        if (set) controls[control.id] = std::min(control.value, 6500);
        control.value = controls[control.id];
        return 0;
    }

    int exchange(unsigned long code, v4l2_buffer& buffer) {
        if (unplugged) return ENODEV;
        if (code == VIDIOC_QUERYBUF) buffer.m.offset = buffer.index;
        if (code == VIDIOC_QBUF) queued_.push_back(buffer);
        if (code != VIDIOC_DQBUF) return 0;
        if (filled_.empty()) return EAGAIN;
        buffer = filled_.front();
        filled_.pop_front();
        return 0;
    }

    bool jpeg_ = false;
    std::array<std::array<std::uint8_t, std::size_t{stride} * height>, 4> buffers_{};
    std::deque<v4l2_buffer> queued_;
    std::deque<v4l2_buffer> filled_;
};

class V4l2 : public testing::Test {
protected:
    void open() { reader = open_v4l2(std::move(owned), settings); }

    std::unique_ptr<FakeWebcam> owned = std::make_unique<FakeWebcam>();
    FakeWebcam& camera = *owned;
    CaptureSettings settings{.source = "webcam", .width = FakeWebcam::width, .height = FakeWebcam::height, .rate = 30};
    std::unique_ptr<FrameReader> reader;
    Picture picture;
};

TEST_F(V4l2, GivesOnlyTheNewestFrameWithItsOwnTimeAndHandsEveryBufferBack) {
    open();
    for (const int grey : {50, 100, 150}) camera.shoot(static_cast<std::uint8_t>(grey), 1000 * grey);
    ASSERT_TRUE(reader->read(picture, {}));
    EXPECT_EQ(picture.frame().format, PixelFormat::yuyv);
    EXPECT_TRUE(std::ranges::all_of(picture.bytes(), [](int byte) { return byte == 150; }));
    EXPECT_DOUBLE_EQ(reader->timestamp()->count(), 7.15);
    EXPECT_EQ(camera.free_buffers(), 4U);
    EXPECT_TRUE(reader->warnings().empty());
}

TEST_F(V4l2, TakesMjpegWhenOnlyThatIsFastEnough) {
    settings.rate = 60;
    open();
    camera.shoot(90, 0);
    ASSERT_TRUE(reader->read(picture, {}));
    EXPECT_EQ(reader->rate(), 60);
    EXPECT_NEAR(picture.frame().y.at(30, 20), 90, 1);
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

TEST_F(V4l2, ABusyCameraIsNamed) {
    camera.busy = true;
    EXPECT_CONTAINS(test::error_of([&] { open(); }), "webcam: the camera is busy");
}

TEST_F(V4l2, ACameraThatDisappearsIsNamed) {
    open();
    EXPECT_CONTAINS(test::error_of([&] { reader->read(picture, {}); }), "webcam: the camera has disappeared");
}

}  // namespace
}  // namespace mirobridge::vision
