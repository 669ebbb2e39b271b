#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tools/testbed/bench/clip.hpp"

namespace mirobridge::bench {

/// Handles one frame, and returns how many things it found there, which shows that it did its job.
using FrameJob = std::function<std::size_t(const vision::Frame&)>;

/// One way of handling frames.
struct Contender {
    std::string name;
    std::function<FrameJob(const Clip&)> prepare;  ///< not timed
};

struct Timing {
    std::string name;
    Seconds per_frame{};  ///< processor time: the median, over several rounds, of a round's mean
    double found = 0;     ///< things a frame
};

/// Times the contenders on one core. Their rounds are shuffled together, so a busy machine slows all of them alike.
std::vector<Timing> time_contenders(const Clip& clip, const std::vector<Contender>& contenders, int rounds);

}  // namespace mirobridge::bench
