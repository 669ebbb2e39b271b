// A picture that is too large is refused before its memory is taken.
#include <gtest/gtest.h>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/videoio.hpp>

#include "tests/support/caps.hpp"
#include "tests/support/scratch.hpp"
#include "vision/capture/frame_reader.hpp"

namespace mirobridge::vision {
namespace {

class PictureLimits : public testing::Test {
protected:
    /// What comes of reading all of it.
    std::string reading(const char* name, const std::string& bytes) const {
        return test::error_under_caps([source = folder.write(name, bytes)] {
            const std::unique_ptr<FrameReader> reader = open_reader({.source = source});
            for (Picture picture; reader->read(picture, {});) {
            }
        });
    }

    test::Scratch folder;
};

TEST_F(PictureLimits, AY4mHeaderIsCheckedAndNotBelieved) {
    const auto video = [&](const std::string& header, std::size_t bytes) {
        return reading("a.y4m", "YUV4MPEG2 " + header + "\nFRAME\n" + std::string(bytes, 'x'));
    };
    EXPECT_EQ(video("W8192 H2 F60:1 C444", 8192 * 2 * 3), "no error");
    EXPECT_CONTAINS(video("W8193 H2 F60:1", 10), "a.y4m: its pictures are 8193 x 2; each side has to be 2 to 8192");
    EXPECT_CONTAINS(video("W4294967298 H2 F60:1", 6), "each side has to be 2 to 8192");
    EXPECT_CONTAINS(video("W8192 H8192 F60:1 C444", 10), "is truncated");
    EXPECT_CONTAINS(video("W2 H2 F60:1 X" + std::string(2000, 'x'), 6), "is not Y4M");
    EXPECT_CONTAINS(video("W2 H2 F2000000000:1", 6), "give a frame rate from 0.01 to 10000");
    EXPECT_CONTAINS(video("W2 H2 F1:2000000000", 6), "give a frame rate from 0.01 to 10000");
}

TEST_F(PictureLimits, AY4mVideoDoesNotEndAtABlankLineAndASecondHeaderStandsAlone) {
    const std::string first = "YUV4MPEG2 W2 H2 F60:1 C444\nFRAME\n" + std::string(12, 'x');
    EXPECT_CONTAINS(reading("a.y4m", first + "\nFRAME\n" + std::string(12, 'x')), "is corrupt at frame 1");
    EXPECT_EQ(reading("a.y4m", first + "YUV4MPEG2 W2 H2 F60:1\nFRAME\n" + std::string(6, 'x')), "no error");
}

TEST_F(PictureLimits, AnImageIsMeasuredBeforeItIsDecoded) {
    std::vector<unsigned char> bytes;
    cv::imencode(".png", cv::Mat(2, 8192, CV_8UC1, 128), bytes);
    EXPECT_EQ(reading("a.png", {bytes.begin(), bytes.end()}), "no error");
    cv::imencode(".png", cv::Mat(2, 8193, CV_8UC1, 128), bytes);
    EXPECT_CONTAINS(reading("a.png", {bytes.begin(), bytes.end()}), "a.png: its pictures are 8193 x 2");

    // A JPEG's height and width come five bytes after the mark FF C0.
    cv::imencode(".jpg", cv::Mat(16, 16, CV_8UC1, 128), bytes);
    std::string jpeg(bytes.begin(), bytes.end());
    jpeg.replace(jpeg.find("\xff\xc0") + 5, 4, "\x75\x30\x4e\x20");
    EXPECT_CONTAINS(reading("a.jpg", jpeg), "a.jpg: its pictures are 20000 x 30000");
    EXPECT_CONTAINS(reading("a.ppm", "P6\n900000 900000\n255\n"), "a.ppm: the image is far too large");
}

TEST_F(PictureLimits, AVideoIsMeasuredWhenItIsOpened) {
    cv::VideoWriter(folder.path("a.avi"), cv::CAP_OPENCV_MJPEG, cv::VideoWriter::fourcc('M', 'J', 'P', 'G'), 25,
                    {8208, 16})
        .write(cv::Mat(16, 8208, CV_8UC3, cv::Scalar::all(128)));
    EXPECT_CONTAINS(test::error_of([&] { open_reader({.source = folder.path("a.avi")}); }), "are 8208 x 16");
}

}  // namespace
}  // namespace mirobridge::vision
