#pragma once

#include <opencv2/core/mat.hpp>
#include <string>

namespace mirobridge::vision {

/// The picture as BGR. Throws an `Error` if it is corrupt, or, before it is decoded, if it is too large.
cv::Mat read_image_file(const std::string& path);

}  // namespace mirobridge::vision
