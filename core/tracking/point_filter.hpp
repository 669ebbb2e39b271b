#pragma once

#include "core/geometry/vec2.hpp"
#include "core/tracking/axis_filter.hpp"

namespace mirobridge {

/// A position and a velocity on the field.
class PointFilter {
public:
    /// Starts at rest, open to any speed.
    PointFilter(Vec2 position, double noise)
        : x_(position.x, noise, unknown_speed), y_(position.y, noise, unknown_speed), noise_(noise) {}

    Vec2 position() const { return {x_.value(), y_.value()}; }
    Vec2 velocity() const { return {x_.rate(), y_.rate()}; }

    void predict(double dt, Vec2 position, Vec2 velocity, double wander) {
        x_.predict(dt, position.x, velocity.x, wander);
        y_.predict(dt, position.y, velocity.y, wander);
    }

    void correct(Vec2 seen, double unseen_for) {
        x_.correct(seen.x - x_.value(), noise_, unseen_for);
        y_.correct(seen.y - y_.value(), noise_, unseen_for);
    }

    /// Whether it could have got there by itself. If not it was moved by hand, and its track starts anew.
    bool can_reach(Vec2 seen, double unseen_for) const {
        return unseen_for < 0.5 && distance(seen, position()) < 0.03 + top_speed * unseen_for;
    }

private:
    static constexpr double unknown_speed = 1;  ///< m/s
    static constexpr double top_speed = 6;      ///< m/s

    AxisFilter x_;
    AxisFilter y_;
    double noise_;
};

}  // namespace mirobridge
