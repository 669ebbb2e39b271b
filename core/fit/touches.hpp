#pragma once

#include <vector>

#include "core/fit/play_log.hpp"
#include "core/loop/setup.hpp"

namespace mirobridge {

/// What may have touched the ball or a robot between two pictures. Of several, the later in this list counts.
struct Touch {
    enum class By : std::uint8_t {
        nothing,
        ball,
        wall,
        robot,    ///< one that is driven
        unknown,  ///< a robot that is not, two at once, a hand or a goal; or it was not seen
    };

    By by = By::nothing;
    RobotId robot;
};

/// For each frame of the log, since the frame before it. It goes by the pictures alone, and errs toward a touch.
std::vector<Touch> touches_of_ball(const PlayLog& log, const Setup& setup);
std::vector<Touch> touches_of_robot(const PlayLog& log, const Setup& setup, RobotId id);

}  // namespace mirobridge
