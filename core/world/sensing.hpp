#pragma once

#include "core/geometry/vec2.hpp"
#include "core/time.hpp"

namespace mirobridge {

/// What lies between a command and the picture that shows it obeyed. Found by `calibrate motors`.
struct Sensing {
    Seconds delay{0.06};            ///< the mean, from answering a frame to the first picture of the wheels responding
    double position_noise = 0.001;  ///< m, standard deviation
    double heading_noise = 0.015;   ///< rad, standard deviation
    double loss = 0;                ///< the share of radio frames that a robot misses
    Seconds jitter{};               ///< from the quickest radio frame to the slowest, spread evenly about `delay`
    Seconds burst{};                ///< the mean length of a run of lost frames; 0 if each is lost by itself
    Vec2 shutter;  ///< s/m: how much later a rolling shutter sees a place, for each metre along x and y

    /// How long after its picture's time a thing at `place` was seen. The centre spot is seen at that time.
    Seconds shutter_lag(Vec2 place) const { return Seconds(dot(shutter, place)); }
    /// The same lab with a radio that brings every frame, after the mean delay.
    Sensing with_steady_link() const {
        Sensing steady = *this;
        steady.loss = 0;
        steady.jitter = steady.burst = {};
        return steady;
    }
};

}  // namespace mirobridge
