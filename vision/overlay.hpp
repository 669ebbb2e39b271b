#pragma once

#include <memory>
#include <string>

#include "vision/bgr.hpp"
#include "vision/detect/detections.hpp"
#include "vision/geometry/camera_model.hpp"

namespace mirobridge {
struct Field;
}

namespace mirobridge::vision {

/// The frame in BGR, with the field's walls, the robots' outlines, fronts and numbers, and the ball drawn over it.
cv::Mat draw_overlay(const Frame& frame, const CameraModel& camera, const Field& field, const Detections& detections);

/// The bytes of a JPEG of the same, enlarged if small, with the field's lines too: a calibration to judge by eye.
std::string calibration_picture(const Frame& frame, const CameraModel& camera, const Field& field,
                                const Detections& detections);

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
