#pragma once

#include <memory>
#include <string>

#include "vision/overlay.hpp"

namespace mirobridge::vision {

/// A video of overlays, or for an image's name a picture of the last one. The file appears only on `finish`.
class OverlayFile {
public:
    /// Throws an `Error` if the name is not an image's or a video's, or the file cannot be made.
    OverlayFile(std::string path, const CameraModel& camera, const Field& field);
    OverlayFile(const OverlayFile&) = delete;
    OverlayFile& operator=(const OverlayFile&) = delete;
    ~OverlayFile();

    void add(const Frame& frame, const Detections& detections, double frames_a_second);
    void finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace mirobridge::vision
