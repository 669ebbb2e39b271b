#pragma once

#include <array>
#include <ostream>

#include "tools/testbed/twin/lab_settings.hpp"

namespace mirobridge::test {

/// A kind of lab that people own, and how far out its calibration may be before a test fails. Where one of these is
/// above the target in the manual, that target is missed on some seeds.
struct TypicalLab {
    const char* name;
    twin::DriveKind robots;
    bool has_webcam_and_wifi;
    double check;       ///< m after a second, on the calibration's own new drive
    double prediction;  ///< m after a second, on `prediction_miss`'s harder drive
    double eight;       ///< m, RMS
    double shadow;      ///< m

    twin::LabSettings settings(int seed) const {
        return {.seed = static_cast<std::uint64_t>(seed),
                .robots = robots,
                .camera = has_webcam_and_wifi ? twin::CameraKind::webcam : twin::CameraKind::machine_vision,
                .link = has_webcam_and_wifi ? twin::LinkKind::wifi : twin::LinkKind::steady};
    }
    friend std::ostream& operator<<(std::ostream& out, const TypicalLab& lab) { return out << lab.name; }
};

inline constexpr std::array typical_labs{
    TypicalLab{"pwm", twin::DriveKind::pwm, false, 0.015, 0.025, 0.006, 0.06},
    TypicalLab{"speed-controlled", twin::DriveKind::speed_controlled, false, 0.015, 0.015, 0.006, 0.02},
    TypicalLab{"fast", twin::DriveKind::fast, false, 0.015, 0.025, 0.006, 0.02},
    TypicalLab{"webcam", twin::DriveKind::pwm, true, 0.07, 0.085, 0.05, 0.11}};

}  // namespace mirobridge::test
