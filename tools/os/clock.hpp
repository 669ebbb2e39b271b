#pragma once

#include <ctime>

#include "core/time.hpp"

namespace mirobridge {

/// A clock that only goes forward, and is the same in every process.
inline Seconds wall_time() {
    return std::chrono::steady_clock::now().time_since_epoch();
}

/// Since 1970, for time stamps that others read. It may jump.
inline Seconds calendar_time() {
    return std::chrono::system_clock::now().time_since_epoch();
}

/// That all threads of this process have used.
inline Seconds processor_time() {
    return Seconds(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
}

}  // namespace mirobridge
