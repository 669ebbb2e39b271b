#include "vision/calibrate_camera.hpp"

namespace mirobridge::vision {

CalibrationResult calibrate_camera(const Frame& frame, const Field& field, const CalibrationRequest& request) {
    CameraFit fit = fit_camera(frame, field, request.corners, request.hints);
    Looks looks = teach(frame, fit.camera, field, request.teaching, fit.warnings);
    return {{fit.camera, std::move(looks), choose_landmarks(frame, fit.camera, field)},
            fit.quality,
            std::move(fit.warnings)};
}

}  // namespace mirobridge::vision
