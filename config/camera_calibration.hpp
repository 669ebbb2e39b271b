#pragma once

#include <cstddef>
#include <optional>

#include "config/lab.hpp"
#include "vision/camera_calibration.hpp"

// The `camera` section of the calibration file: a list, with an entry for each of `Lab::cameras`.
namespace mirobridge::config {

vision::CameraCalibration read_camera_calibration(const Value& entry);
Value to_value(const vision::CameraCalibration& calibration);

/// The calibration of one of the lab's cameras, if it has one for the lab's field.
std::optional<vision::CameraCalibration> find_camera_calibration(const Lab& lab, std::size_t camera = 0);

/// The same, but its absence is an `Error` that says what to run.
vision::CameraCalibration camera_calibration(const Lab& lab, std::size_t camera = 0);

/// A camera's entry in the calibration file, whichever field it was made on. Null if there is none.
const StoredCamera* stored_camera(const Lab& lab, std::size_t camera);

/// What a camera was taught. Tops stay the same when the field changes.
std::optional<vision::Looks> stored_looks(const Lab& lab, std::size_t camera);

/// The tops that the first camera was taught.
std::vector<RobotId> taught_robots(const Lab& lab);

/// Where the picture of a camera's calibration goes: `lab.yaml` has `lab.calibration.jpg`.
std::string calibration_picture_path(const std::string& lab_path, std::size_t camera = 0);

/// Stores one camera's calibration and the field that it holds for, in one atomic write. Other cameras' entries are
/// kept if they hold for the same playing area, and so are tops that were taught since `lab` was read. The motors'
/// heading offsets are converted to the new tops.
void save_camera_calibration(const Lab& lab, const Field& field, const vision::CameraCalibration& calibration,
                             std::size_t camera = 0);

}  // namespace mirobridge::config
