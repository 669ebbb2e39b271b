#pragma once

#include "core/time.hpp"

namespace mirobridge {

/// A clock that only goes forward, for deadlines.
inline Seconds wall_time() {
    return std::chrono::steady_clock::now().time_since_epoch();
}

}  // namespace mirobridge
