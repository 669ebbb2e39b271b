#pragma once

#include <optional>

#include "config/lab.hpp"
#include "tools/app/runtime/camera_watch.hpp"
#include "tools/app/runtime/vision_sources.hpp"
#include "vision/capture/capture.hpp"
#include "vision/detect/detector.hpp"

namespace mirobridge::set_up {

/// One camera's live picture, calibrated or not, with what is found in it if it is.
/// A video that keeps its own time gives one frame and then waits, so no lab time passes while the user thinks.
class Viewfinder {
public:
    /// Throws an `Error` if the camera cannot be opened.
    Viewfinder(const config::Lab& lab, std::size_t camera);

    /// Waits a moment for a new frame, and says if one came. Throws an `Error` if the camera fails or falls silent.
    bool advance();
    bool is_open() const { return capture_.has_value(); }
    /// The last frame, if there has been one.
    std::optional<vision::View> view() const;
    /// Frames a second, as counted over the last second.
    std::optional<double> rate() const { return rate_; }
    /// Where the camera differs from what was asked of it.
    const std::vector<std::string>& warnings() const { return warnings_; }

private:
    void count(const vision::Frame& frame);

    vision::CaptureSettings settings_;
    std::optional<vision::Capture> capture_;
    std::vector<std::string> warnings_;
    runtime::CameraWatch watch_;
    vision::CameraModel calibrated_;
    std::optional<vision::Detector> detector_;
    std::optional<vision::Picture> picture_;
    const vision::Detections* detections_ = nullptr;
    std::optional<std::pair<std::int64_t, Seconds>> counted_from_;
    std::optional<double> rate_;
};

}  // namespace mirobridge::set_up
