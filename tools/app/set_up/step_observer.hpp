#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/control/wheels.hpp"
#include "tools/app/runtime/vision_sources.hpp"

namespace mirobridge::set_up {

/// Whoever follows a step that takes a while: the terminal, or the console.
struct StepObserver {
    std::function<void(const std::string&)> progress;
    std::function<void(const std::string&)> warn;
    /// Optional. Each frame, with the throttle that answered the one before. It must not wait: wheels may be turning.
    std::function<void(const Observation&, const std::optional<vision::View>&, Throttle)> see;
};

}  // namespace mirobridge::set_up
