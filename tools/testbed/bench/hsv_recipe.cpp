#include <array>
#include <opencv2/imgproc.hpp>

#include "tools/testbed/bench/contenders.hpp"

namespace mirobridge::bench {
namespace {

/// Its images are kept from frame to frame, as a careful lab would.
class HsvRecipe {
public:
    std::size_t operator()(const vision::Frame& frame) {
        // Seven slices of OpenCV's circle of hues, as a lab's sliders would cut them.
        constexpr std::array<double, 8> hues{0, 18, 40, 80, 100, 130, 165, 180};
        constexpr double least_saturation = 110;
        constexpr double least_value = 90;
        const cv::Mat uyvy(frame.height, frame.width, CV_8UC2, const_cast<std::uint8_t*>(frame.u.data));
        cv::cvtColor(uyvy, bgr_, cv::COLOR_YUV2BGR_UYVY);
        cv::cvtColor(bgr_, hsv_, cv::COLOR_BGR2HSV);
        std::size_t blobs = 0;
        for (std::size_t i = 0; i + 1 < hues.size(); ++i) {
            cv::inRange(hsv_, cv::Scalar(hues[i], least_saturation, least_value), cv::Scalar(hues[i + 1] - 1, 255, 255),
                        mask_);
            cv::morphologyEx(mask_, opened_, cv::MORPH_OPEN, square_);
            cv::findContours(opened_, contours_, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
            for (const std::vector<cv::Point>& contour : contours_) blobs += cv::moments(contour).m00 > 0 ? 1 : 0;
        }
        return blobs;
    }

private:
    cv::Mat square_ = cv::getStructuringElement(cv::MORPH_RECT, {3, 3});
    cv::Mat bgr_;
    cv::Mat hsv_;
    cv::Mat mask_;
    cv::Mat opened_;
    std::vector<std::vector<cv::Point>> contours_;
};

}  // namespace

Contender hsv_recipe() {
    return {"HSV recipe, to blobs", [](const Clip& /*clip*/) { return HsvRecipe(); }};
}

}  // namespace mirobridge::bench
