#pragma once

#include <span>
#include <string>

#include "config/lab.hpp"
#include "radio/calibration/body_calibration.hpp"
#include "radio/format/format.hpp"
#include "vision/tops/look.hpp"

// What a motor measurement depends on, as short texts that are stored with it and compared later. An empty text is
// unknown, and differs from nothing.
namespace mirobridge::config {

/// "device 640x480", "stream 1280x720", "ssl-vision". Empty if the lab names no camera.
std::string camera_dependency(const Lab& lab);

/// A checksum of the bytes that the format sends this address, so a new name, comment or timeout changes nothing.
std::string format_dependency(const radio::Format& format, int address);

/// A checksum of the top's picture, "ssl-vision", or "untaught". Empty if the lab has neither a camera nor tops.
std::string top_dependency(const Lab& lab, RobotId top);

/// Whether the motor model at `address` was measured with this radio format and with the lab's camera.
bool model_holds(const Lab& lab, const radio::TeamCalibration& team, const radio::Format& format, int address);

/// What of one robot's stored measurements no longer holds.
struct Staleness {
    enum class Extent {
        none,
        model,      ///< its speeds and delay; the way that it drives is still known
        direction,  ///< even which way it would drive
    };

    Extent extent = Extent::none;
    std::string cause;
};

/// For the body at `address` under `top`, as `team` knows it.
Staleness staleness_of(const Lab& lab, const radio::MotorCalibration& motors, const radio::TeamCalibration& team,
                       const radio::Format& format, RobotId top, int address);

/// Gives measurements with no record, as release 0.1.0 stored them, that of the lab as it is. Call it before a change.
void record_missing_dependencies(const Lab& lab, radio::MotorCalibration& motors);

/// The same, in the calibration file.
void save_missing_dependencies(const Lab& lab);

/// Turns each heading offset with its top, where the new picture shows the same top. The others become stale.
void convert_fronts(std::span<const vision::TopLook> before, std::span<const vision::TopLook> after,
                    radio::MotorCalibration& motors);

}  // namespace mirobridge::config
