#pragma once

namespace mirobridge {

/// The ground speed of each wheel in m/s, positive forward. This is what a strategy asks for.
struct WheelSpeeds {
    double left = 0;
    double right = 0;

    friend constexpr bool operator==(WheelSpeeds, WheelSpeeds) = default;
};

/// The command to each motor as a share of its full range, from -1 to 1. Zero on both is a stop.
struct Throttle {
    double left = 0;
    double right = 0;

    friend constexpr bool operator==(Throttle, Throttle) = default;
};

}  // namespace mirobridge
