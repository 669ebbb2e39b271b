#pragma once

#include "vision/frame.hpp"

namespace cv {
class Mat;
}

// Whole-frame conversions, for files, drawings and calibration. Detection never needs them.
namespace mirobridge::vision {

/// An 8-bit BGR copy of the frame.
cv::Mat to_bgr(const Frame& frame);

/// Converts an 8-bit BGR image to video-range YUV in `format`, reusing the target's memory.
void from_bgr(const cv::Mat& bgr, PixelFormat format, Picture& target);

}  // namespace mirobridge::vision
