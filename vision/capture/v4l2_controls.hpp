#pragma once

#include <string>
#include <vector>

#include "vision/capture/capture_settings.hpp"
#include "vision/capture/video_device.hpp"

namespace mirobridge::vision {

/// Turns the camera's automatics off, sets what `settings` gives, and reads every control back.
/// Returns a sentence for each control that did not take.
std::vector<std::string> lock_controls(const VideoDevice& device, const CaptureSettings& settings);

}  // namespace mirobridge::vision
