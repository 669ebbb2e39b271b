#pragma once

#include <functional>
#include <string>

#include "core/control/wheels.hpp"
#include "core/error.hpp"
#include "core/world/observation.hpp"

namespace mirobridge::radio {

/// A camera and an armed radio, with nothing calibrated between them. Any call may throw, with the wheels stopped.
class Rig {
public:
    virtual ~Rig() = default;

    /// The picture that has yet to be answered.
    virtual const Observation& picture() const = 0;
    /// Answers it, with `on_the_air` for one address and stops for all others, and waits for the next.
    virtual void answer(int address, Throttle on_the_air) = 0;
    /// Keeps the wheels stopped during work that takes longer than a frame.
    virtual void pause_for(const std::function<void()>& work) = 0;
    /// Tells the user what is going on.
    virtual void progress(const std::string& text) = 0;
};

/// One robot cannot be calibrated. The others still can.
class RobotFailure : public Error {
public:
    using Error::Error;
};

}  // namespace mirobridge::radio
