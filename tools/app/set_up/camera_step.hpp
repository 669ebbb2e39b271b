#pragma once

#include <string>

#include "config/lab.hpp"
#include "vision/calibrate_camera.hpp"
#include "vision/detect/detections.hpp"

// What `calibrate camera` and the console's set-up share.
namespace mirobridge::set_up {

/// All that the user says about one camera's frame.
struct CameraInput {
    std::size_t camera = 0;
    std::optional<vision::Corners> corners;
    std::vector<vision::RobotClick> robots;
    std::optional<vision::Pixel> ball;
    std::optional<vision::Pixel> opponent;
    std::string tops;               ///< printed tops: a preset or a file
    std::optional<bool> keep_tops;  ///< add to those that were taught before; by default, unless `tops` is given
    bool keep_geometry = false;     ///< only teach, if the camera is already placed over this field
    std::optional<double> height;   ///< m, in place of the lab file's
};

struct CameraOutcome {
    vision::CalibrationResult result;
    vision::Detections seen;  ///< in the frame that taught it
};

/// Touches no file. A further camera starts from the first one's tops. With no word about tops, a new lab gets the
/// standard ones.
CameraOutcome calibrate_camera(const config::Lab& lab, const Field& field, const vision::Frame& frame,
                               const CameraInput& input);

/// Saves the measurements, and a picture to judge them by, whose path it returns.
std::string save_camera(const config::Lab& lab, const Field& field, const vision::Frame& frame, std::size_t camera,
                        const CameraOutcome& outcome);

}  // namespace mirobridge::set_up
