#pragma once

#include "tools/testbed/bench/clip.hpp"

namespace mirobridge::bench {

struct Latency {
    Seconds median{};
    Seconds percentile_99{};
    Seconds worst{};
};

/// Wall time from a frame that capture has just copied to its radio bytes at the far end of a pty: detection, tracking,
/// the default strategy, control, the guardian process and the kernel. Frames come at 60 a second, so caches cool
/// between them.
Latency frame_to_radio(const Clip& clip, int frames);

}  // namespace mirobridge::bench
