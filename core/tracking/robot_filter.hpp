#pragma once

#include <optional>

#include "core/tracking/jump_gate.hpp"
#include "core/tracking/point_filter.hpp"
#include "core/world/sensing.hpp"
#include "core/world/world.hpp"

namespace mirobridge {

/// Follows one taught robot.
class RobotFilter {
public:
    RobotFilter(const Pose& seen, const Sensing& sensing);

    /// `expected` is where its commands should have taken it; without that it keeps its speed and spin.
    void predict(Seconds elapsed, const std::optional<Motion>& expected);
    /// A sighting that it cannot have reached is believed only when several more follow.
    void correct(Pose seen);

    Motion motion() const;
    Seconds unseen_for() const { return unseen_for_; }

private:
    Sensing sensing_;
    PointFilter point_;
    AxisFilter heading_;
    Vec2 last_seen_;
    JumpGate gate_;
    Seconds unseen_for_{};
    Seconds last_step_{};
};

/// A robot that keeps its speed and its spin for `duration`.
Motion coasted(const Motion& motion, Seconds duration);

}  // namespace mirobridge
