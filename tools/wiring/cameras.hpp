#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "config/lab.hpp"
#include "vision/capture/capture.hpp"
#include "vision/detect/detector.hpp"
#include "vision/geometry/view_merger.hpp"

namespace mirobridge::wiring {

/// A frame, and what was found in it.
struct View {
    vision::Frame frame;
    const vision::Detections* detections = nullptr;
};

/// A lab's cameras, from frames to observations. The first camera sets the pace, and the others add their newest
/// frames. While any one of them is stalled there are no observations, as the field is then not all seen.
class Cameras {
public:
    /// Throws an `Error` if a camera is not set, not calibrated, or cannot be opened.
    explicit Cameras(const config::Lab& lab);
    Cameras(const Cameras&) = delete;
    Cameras& operator=(const Cameras&) = delete;
    ~Cameras();

    /// What the next frame shows, or null if none came within `patience`. It is valid until the next call.
    /// Throws an `Error` that names the cause if a source fails or its picture changes size.
    const Observation* next(Seconds patience);
    /// The first camera's part in the last observation, valid as long as that is.
    const std::optional<View>& view() const { return view_; }

    /// The source of the camera that was waited for last: the one to blame when nothing comes.
    const std::string& source() const;
    /// That camera will give no more frames.
    bool ended() const;
    bool is_live() const;
    std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

private:
    struct Feed;

    bool advance(std::size_t camera, Seconds patience);
    bool catch_up(std::size_t camera, Seconds time, Seconds deadline);

    std::vector<std::unique_ptr<Feed>> feeds_;
    std::optional<vision::ViewMerger> merger_;
    bool lockstep_;
    std::size_t awaited_ = 0;
    bool is_gathering_ = false;  ///< the first camera's frame has come, and waits for the others'
    std::optional<View> view_;
    Observation observation_;
    std::vector<std::string> warnings_;
};

/// Throws an `Error` that says what to set or run, unless the lab has a calibrated camera.
void require_camera(const config::Lab& lab);

/// Whether the lab takes its time from the video.
bool in_lockstep(const config::Lab& lab);

}  // namespace mirobridge::wiring
