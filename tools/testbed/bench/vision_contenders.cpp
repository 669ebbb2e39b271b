#include <memory>

#include "tools/testbed/bench/contenders.hpp"
#include "vision/detect/detector.hpp"

namespace mirobridge::bench {
namespace {

FrameJob detection(const Clip& clip, bool keeps_history) {
    return [keeps_history,
            detector = std::make_shared<vision::Detector>(clip.calibration, clip.field)](const vision::Frame& frame) {
        if (!keeps_history) detector->forget();
        const vision::Detections& seen = detector->detect(frame);
        return seen.robots.size() + (seen.ball ? 1 : 0);
    };
}

}  // namespace

Contender detector_tracking() {
    return {"poses, tracking", [](const Clip& clip) { return detection(clip, true); }};
}

Contender detector_without_history() {
    return {"poses, no history", [](const Clip& clip) { return detection(clip, false); }};
}

}  // namespace mirobridge::bench
