#include "tools/wiring/cameras.hpp"

#include "config/camera_calibration.hpp"
#include "core/error.hpp"

namespace mirobridge::wiring {

Cameras::Cameras(const config::Lab& lab)
    : detector_(config::camera_calibration(lab), lab.field),
      capture_(lab.cameras.front().capture),
      warnings_(capture_.warnings()) {}

const Observation* Cameras::next(Seconds patience) {
    view_.reset();
    const std::optional<vision::Frame> frame = capture_.next(patience);
    if (!frame) return nullptr;
    view_ = {*frame, &detector_.detect(*frame)};
    vision::to_observation(*view_->detections, observation_);
    return &observation_;
}

void require_camera(const config::Lab& lab) {
    if (lab.path.empty()) {
        throw Error(
            "real robots need a lab file; make one with `mirobridge calibrate camera`, or try `mirobridge demo`");
    }
    if (lab.cameras.front().capture.source.empty()) {
        throw Error(lab.path + ": camera.source is not set; give a camera such as /dev/video0, a video or a FIFO");
    }
    config::camera_calibration(lab);
}

bool in_lockstep(const config::Lab& lab) {
    return lab.cameras.front().capture.clock == vision::Clock::video;
}

}  // namespace mirobridge::wiring
