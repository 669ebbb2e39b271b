#pragma once

#include <array>
#include <cstdint>

#include "vision/detect/detections.hpp"
#include "vision/frame.hpp"

namespace mirobridge::vision {

/// Notices a picture that has come before, whether just now or several seconds ago. It looks only at the pixels of the
/// robots, so a clock that is drawn into the picture does not hide a repeat.
class RepeatWatch {
public:
    /// Whether there are robots, and every one of them looks exactly as it did in an earlier frame.
    bool is_repeat(const Frame& frame, const Detections& detections);

private:
    std::array<std::uint64_t, 4096> hashes_{};  ///< of the latest robots seen: 11 s of six, at 60 frames a second
    std::size_t next_ = 0;
};

}  // namespace mirobridge::vision
