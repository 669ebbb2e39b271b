#pragma once

#include <optional>

namespace mirobridge {

struct ControlSettings {
    bool gentle = true;               ///< hold uncalibrated real robots to a gentle speed
    std::optional<double> top_speed;  ///< m/s, for every robot in every arena
    bool predict = true;              ///< look ahead over the delay
    /// A network client meets simulated robots as in FIRASim: no controller is between them, and frames are a step old.
    bool direct_clients = false;
};

}  // namespace mirobridge
