#pragma once

#include <optional>
#include <string>

namespace mirobridge::vision {

/// What GStreamer finds wrong with the text of a pipeline, such as `no element "v4l2scr"`. It opens no device.
///
/// OpenCV ignores such a mistake, starts the part that could be built, and waits for its first frame for ever.
std::optional<std::string> mistake_in_pipeline(const std::string& pipeline);

}  // namespace mirobridge::vision
