#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "config/lab.hpp"
#include "vision/capture/capture.hpp"
#include "vision/detect/detector.hpp"

namespace mirobridge::wiring {

/// A frame, and what was found in it.
struct View {
    vision::Frame frame;
    const vision::Detections* detections = nullptr;
};

/// A lab's cameras, from frames to observations.
class Cameras {
public:
    /// Throws an `Error` if a camera is not set, not calibrated, or cannot be opened.
    explicit Cameras(const config::Lab& lab);

    /// What the next frame shows, or null if none came within `patience`. It is valid until the next call.
    /// Throws an `Error` that names the cause if a source fails or its picture changes size.
    const Observation* next(Seconds patience);
    /// The first camera's part in the last observation, valid as long as that is.
    const std::optional<View>& view() const { return view_; }

    bool ended() const { return capture_.ended(); }
    bool is_live() const { return capture_.is_live(); }
    std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

private:
    vision::Detector detector_;
    vision::Capture capture_;
    std::optional<View> view_;
    Observation observation_;
    std::vector<std::string> warnings_;
};

/// Throws an `Error` that says what to set or run, unless the lab has a calibrated camera.
void require_camera(const config::Lab& lab);

/// Whether the lab takes its time from the video.
bool in_lockstep(const config::Lab& lab);

}  // namespace mirobridge::wiring
