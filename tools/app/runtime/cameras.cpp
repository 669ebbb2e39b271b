#include "tools/app/runtime/cameras.hpp"

#include <fmt/core.h>

#include "config/camera_calibration.hpp"
#include "core/error.hpp"
#include "tools/app/runtime/camera_watch.hpp"
#include "tools/os/clock.hpp"
#include "vision/detect/repeat_watch.hpp"
#include "vision/geometry/bump_watch.hpp"

namespace mirobridge::runtime {

struct Cameras::Feed {
    Feed(const vision::CameraCalibration& calibration, const Field& field, const vision::CaptureSettings& settings)
        : source(vision::without_password(settings.source)),
          detector(calibration, field),
          bumps(calibration.landmarks),
          capture(settings) {}

    std::string source;
    vision::Detector detector;
    vision::BumpWatch bumps;
    vision::Capture capture;
    vision::RepeatWatch repeats;
    std::optional<View> latest;
    bool is_repeat = false;
};

Cameras::Cameras(const config::Lab& lab) : Cameras(lab, require_camera(lab)) {}

Cameras::Cameras(const config::Lab& lab, std::span<const vision::CameraCalibration> calibrations)
    : lockstep_(in_lockstep(lab)) {
    std::vector<vision::CameraModel> models;
    for (std::size_t camera = 0; camera < lab.cameras.size(); ++camera) {
        const vision::CameraCalibration& calibration = calibrations[camera];
        vision::CaptureSettings settings = lab.cameras[camera].capture;
        settings.clock = lab.cameras.front().capture.clock;
        const Feed& feed = *feeds_.emplace_back(std::make_unique<Feed>(calibration, lab.field, settings));
        warnings_.insert(warnings_.end(), feed.capture.warnings().begin(), feed.capture.warnings().end());
        models.push_back(calibration.camera);
    }
    if (models.size() > 1) merger_.emplace(models, lab.field);
}

Cameras::~Cameras() = default;

const Observation* Cameras::next(Seconds patience) {
    views_.clear();
    const Seconds deadline = wall_time() + patience;
    if (!is_gathering_ && !advance(0, patience)) return nullptr;
    const Feed& first = *feeds_.front();
    const Seconds time = first.latest->frame.time;
    // On the video's clock no frame is dropped, so this one is kept until the other cameras' have come.
    is_gathering_ = lockstep_;
    for (std::size_t camera = 1; camera < feeds_.size(); ++camera) {
        if (!catch_up(camera, time, deadline)) return nullptr;
    }
    is_gathering_ = false;
    if (merger_) {
        merger_->merge(time, picture_patience, observation_);
    } else {
        vision::to_observation(*first.latest->detections, observation_);
    }
    observation_.repeated.clear();
    for (const std::unique_ptr<Feed>& feed : feeds_) {
        views_.push_back(*feed->latest);
        for (const vision::DetectedRobot& robot : feed->latest->detections->robots) {
            if (feed->is_repeat && robot.number) observation_.repeated.push_back({robot.team, *robot.number});
        }
    }
    return &observation_;
}

const std::string& Cameras::source() const {
    return feeds_[awaited_]->source;
}

bool Cameras::ended() const {
    return feeds_[awaited_]->capture.ended();
}

bool Cameras::is_live() const {
    return feeds_[awaited_]->capture.is_live();
}

std::vector<int> Cameras::threads() const {
    std::vector<int> ids;
    for (const std::unique_ptr<Feed>& feed : feeds_) {
        if (const std::optional<int> id = feed->capture.thread()) ids.push_back(*id);
    }
    return ids;
}

bool Cameras::advance(std::size_t camera, Seconds patience) {
    Feed& feed = *feeds_[camera];
    awaited_ = camera;
    const std::optional<vision::Frame> frame = feed.capture.next(patience);
    if (!frame) return false;
    if (camera == 0) picked_up_ = wall_time();
    feed.latest = {*frame, &feed.detector.detect(*frame), camera};
    feed.is_repeat = feed.repeats.is_repeat(*frame, *feed.latest->detections);
    if (merger_) merger_->update(camera, *feed.latest->detections);
    if (const auto warning = feed.bumps.check(*frame)) warnings_.push_back(feed.source + ": " + *warning);
    return true;
}

/// Whether a further camera has a frame to go with the first one's at `time`. On the wall clock a working camera is
/// never waited for, since that would delay the radio.
bool Cameras::catch_up(std::size_t camera, Seconds time, Seconds deadline) {
    const Feed& feed = *feeds_[camera];
    const auto is_behind = [&] {
        if (!feed.latest) return true;
        const Seconds allowed = lockstep_ ? Seconds(0.5 / feed.capture.rate()) : picture_patience;
        return time - feed.latest->frame.time > allowed;
    };
    while (!lockstep_ && advance(camera, Seconds(0))) {
    }
    while (is_behind()) {
        if (!advance(camera, std::max(deadline - wall_time(), Seconds(0)))) return false;
    }
    return lockstep_ || !feed.capture.ended();
}

std::vector<vision::CameraCalibration> require_camera(const config::Lab& lab) {
    std::vector<vision::CameraCalibration> calibrations;
    if (lab.cameras.front().ssl_vision) return calibrations;
    if (lab.path.empty()) {
        throw Error(
            "real robots need a lab file; make one in the console's Set-up, or with `mirobridge calibrate camera`");
    }
    if (lab.cameras.front().capture.source.empty()) {
        throw Error(lab.path + ": camera.source is not set; give a camera such as /dev/video0, a video or a FIFO");
    }
    for (std::size_t camera = 0; camera < lab.cameras.size(); ++camera) {
        if (lab.cameras[camera].capture.source.empty()) {
            throw Error(fmt::format("{}: more_cameras[{}].source is not set; give a camera such as /dev/video2",
                                    lab.path, camera - 1));
        }
        calibrations.push_back(config::camera_calibration(lab, camera));
    }
    if (in_lockstep(lab) && lab.cameras.front().capture.source.starts_with("/dev/v")) {
        throw Error(lab.path + ": camera.clock is video, which would never notice a real camera stall; remove it");
    }
    return calibrations;
}

bool in_lockstep(const config::Lab& lab) {
    return lab.cameras.front().capture.clock == vision::Clock::video;
}

}  // namespace mirobridge::runtime
