#pragma once

#include "core/time.hpp"

namespace mirobridge {

/// What lies between a command and the picture that shows it obeyed. Found by `calibrate motors`.
struct Sensing {
    Seconds delay{0.06};            ///< from answering a frame to the first picture of the wheels responding
    double position_noise = 0.001;  ///< m, standard deviation
    double heading_noise = 0.015;   ///< rad, standard deviation
    double loss = 0;                ///< the share of radio frames that a robot misses
};

}  // namespace mirobridge
