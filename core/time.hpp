#pragma once

#include <chrono>

namespace mirobridge {

/// A duration, or a moment counted from the start of whatever supplies the time.
using Seconds = std::chrono::duration<double>;

}  // namespace mirobridge
