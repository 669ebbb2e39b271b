#pragma once

#include <optional>

namespace mirobridge {

struct ControlSettings {
    bool gentle = true;               ///< hold uncalibrated real robots to a gentle speed
    std::optional<double> top_speed;  ///< m/s, for every robot in every arena
    bool predict = true;              ///< look ahead over the delay
};

}  // namespace mirobridge
