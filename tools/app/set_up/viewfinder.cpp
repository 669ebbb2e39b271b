#include "tools/app/set_up/viewfinder.hpp"

#include "config/camera_calibration.hpp"
#include "core/error.hpp"
#include "tools/os/clock.hpp"

namespace mirobridge::set_up {

Viewfinder::Viewfinder(const config::Lab& lab, std::size_t camera)
    : settings_(config::camera_of(lab, camera).capture), watch_(wall_time()) {
    settings_.clock = lab.cameras.front().capture.clock;
    warnings_ = capture_.emplace(settings_).warnings();
    watch_ = runtime::CameraWatch(wall_time());
    if (const auto calibration = config::find_camera_calibration(lab, camera)) {
        calibrated_ = calibration->camera;
        detector_.emplace(*calibration, lab.field);
    }
}

bool Viewfinder::advance() {
    if (!capture_) return false;
    const std::optional<vision::Frame> frame = capture_->next(Seconds(0.05));
    watch_.looked(wall_time(), frame.has_value());
    if (!frame) {
        if (capture_->ended() && !capture_->is_live() && picture_) {
            capture_.reset();
        } else if (capture_->ended() || (settings_.clock == vision::Clock::wall && watch_.is_gone())) {
            throw Error(vision::without_password(settings_.source) +
                        ": no picture is coming; check the camera, or what writes to it");
        }
        return false;
    }
    count(*frame);
    if (!picture_) picture_.emplace();
    vision::copy_frame(*frame, *picture_);
    const bool fits = detector_ && frame->width == calibrated_.width && frame->height == calibrated_.height;
    detections_ = fits ? &detector_->detect(*frame) : nullptr;
    if (settings_.clock == vision::Clock::video) {
        rate_ = capture_->rate();
        capture_.reset();
    }
    return true;
}

std::optional<vision::View> Viewfinder::view() const {
    if (!picture_) return std::nullopt;
    return vision::View{picture_->frame(), detections_};
}

void Viewfinder::count(const vision::Frame& frame) {
    const Seconds now = wall_time();
    if (counted_from_ && now - counted_from_->second < Seconds(1)) return;
    if (counted_from_)
        rate_ = static_cast<double>(frame.index - counted_from_->first) / (now - counted_from_->second).count();
    counted_from_ = {frame.index, now};
}

}  // namespace mirobridge::set_up
