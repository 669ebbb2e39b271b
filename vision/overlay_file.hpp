#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "vision/overlay.hpp"

namespace mirobridge::vision {

/// A video of overlays, or for an image's name a picture of the last one.
class OverlayFile {
public:
    /// Throws a `UsageError` if the name is neither a video's nor an image's.
    static bool names_a_video(const std::string& name);

    /// A video is encoded into `draft`, which the caller puts in the place of `name` after `finish`.
    OverlayFile(std::string name, std::string draft, const CameraModel& camera, const Field& field);
    OverlayFile(const OverlayFile&) = delete;
    OverlayFile& operator=(const OverlayFile&) = delete;
    ~OverlayFile();

    void add(const Frame& frame, const Detections& detections, double frames_a_second);
    /// Hands an image's bytes to `write`, or closes the video. False if there was no frame.
    /// Throws an `Error` if the video is not whole.
    bool finish(const std::function<void(std::string_view)>& write);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace mirobridge::vision
