#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/world/ball_model.hpp"
#include "core/world/field.hpp"
#include "core/world/robot_contacts.hpp"
#include "radio/calibration/body_calibration.hpp"
#include "vision/camera_calibration.hpp"

namespace mirobridge::config {

/// One section of the calibration file. A damaged section is an error only for the code that uses it, so that the
/// other `calibrate` jobs still run.
template <typename T>
struct Measured {
    bool is_stored = false;
    std::optional<T> value = T{};  ///< the default if it is not stored, and empty if it is damaged
    std::string damage;

    const T& get() const {
        if (!value) throw Error(damage);
        return *value;
    }
};

struct StoredCamera {
    Measured<vision::CameraCalibration> calibration;
    Measured<vision::Looks> looks;  ///< apart, so that the tops are kept when a damaged geometry is measured again
};

/// What `calibrate` has measured in a lab.
struct Calibration {
    std::optional<Field> field;         ///< that the cameras were calibrated on
    std::vector<StoredCamera> cameras;  ///< in the order of `Lab::cameras`
    Measured<radio::MotorCalibration> motors;
    // What was not measured of these is as the lab's `physics` has it.
    Measured<DriveModel> robot;  ///< for each robot that has no motor calibration of its own
    Measured<BallModel> ball;
    Measured<RobotContacts> contacts;
};

}  // namespace mirobridge::config
