#include "vision/geometry/brightness.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace mirobridge::vision {

Brightness::Brightness(const Frame& frame, double grain)
    : width_(frame.width), height_(frame.height), grain_(std::max(grain, 1.0)) {
    levels_.reserve(static_cast<std::size_t>(width_) * height_);
    for (int y = 0; y < height_; ++y) {
        for (int x = 0; x < width_; ++x) {
            const float level = frame.y.at(x, y);
            levels_.push_back(frame.full_range ? level : std::max(level - 16, 0.0F) * 255 / 219);
        }
    }
    cv::Mat picture(height_, width_, CV_32F, levels_.data());
    if (grain_ > 1.2) cv::GaussianBlur(picture, picture, {}, 0.5 * std::sqrt(grain_ * grain_ - 1));
}

double Brightness::at(Pixel pixel) const {
    const double x = std::clamp(pixel.x, 0.0, width_ - 1.001);
    const double y = std::clamp(pixel.y, 0.0, height_ - 1.001);
    const auto column = static_cast<std::ptrdiff_t>(x);
    const auto row = static_cast<std::ptrdiff_t>(y);
    const float* above = levels_.data() + row * width_ + column;
    const float* below = above + width_;
    const double across = x - static_cast<double>(column);
    const double upper = above[0] + (above[1] - above[0]) * across;
    const double lower = below[0] + (below[1] - below[0]) * across;
    return upper + (lower - upper) * (y - static_cast<double>(row));
}

}  // namespace mirobridge::vision
