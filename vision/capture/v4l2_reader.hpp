#pragma once

#include "vision/capture/frame_reader.hpp"
#include "vision/capture/video_device.hpp"

namespace mirobridge::vision {

/// Chooses the camera's mode, locks its controls and starts it streaming.
std::unique_ptr<FrameReader> open_v4l2(std::unique_ptr<VideoDevice> device, const CaptureSettings& settings);

}  // namespace mirobridge::vision
