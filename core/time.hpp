#pragma once

#include <chrono>

namespace mirobridge {

/// A duration, or a moment counted from the start of whatever supplies the time.
using Seconds = std::chrono::duration<double>;

/// For the time of something that has never happened.
inline constexpr Seconds long_ago{-1e9};

}  // namespace mirobridge
