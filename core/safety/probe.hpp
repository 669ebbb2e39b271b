#pragma once

#include <array>
#include <deque>

#include "core/control/residual.hpp"

namespace mirobridge {

/// A short, slow test of a robot that is under suspicion. In play its commands change too fast, or push it against a
/// wall, so they show little. This holds one plain command until the robot answers. If it does not move, the next is
/// tried: the opposite way, and then both ways of the other kind of motion.
class Probe {
public:
    enum class Result {
        running,
        passed,
        contradicted,  ///< a wheel went against its command
        unexplained,   ///< it moved, but not as told
        motionless,    ///< in every direction
        abandoned,     ///< another robot pushed it, or it was told to stop, or it was never free
    };

    /// It begins with a turn on the spot or a straight line, whichever is more like `first`.
    Probe(const Travel& first, Seconds now, bool delay_is_known);

    /// The same speed for both wheels, each forward or backward.
    WheelSpeeds wheels() const { return moves_[move_]; }
    /// A factor on the throttle, which grows while a wheel fails to start.
    double boost() const { return boost_; }
    /// For each new residual, which is the last of `residuals`. `blocked` says that a wall is in the way of what the
    /// robot was told.
    Result observe(const std::deque<Residual>& residuals, bool blocked);

private:
    std::array<WheelSpeeds, 4> moves_;
    std::size_t move_ = 0;
    Seconds since_;
    bool delay_is_known_;
    double boost_ = 1;
    bool has_moved_ = false;
    int agreeing_ = 0;  ///< residuals in a row
    Seconds contradicting_for_{};
    Seconds unexplained_for_{};
};

}  // namespace mirobridge
