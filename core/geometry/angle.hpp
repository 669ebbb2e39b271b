#pragma once

#include <cmath>
#include <numbers>

#include "core/geometry/vec2.hpp"

namespace mirobridge {

inline constexpr double pi = std::numbers::pi;

/// A direction or a turn, counter-clockwise from +x. It wraps itself into [-pi, pi].
class Angle {
public:
    constexpr Angle() = default;

    static Angle from_radians(double radians) {
        return Angle(std::abs(radians) <= pi ? radians : std::remainder(radians, 2 * pi));
    }
    static Angle from_degrees(double degrees) { return from_radians(degrees * pi / 180); }
    static Angle of(Vec2 direction) { return Angle(std::atan2(direction.y, direction.x)); }
    static constexpr Angle half_turn() { return Angle(pi); }

    constexpr double radians() const { return radians_; }
    constexpr double degrees() const { return radians_ * 180 / pi; }
    /// The size of the turn in radians, whichever way it goes.
    double size() const { return std::abs(radians_); }
    Vec2 direction() const { return {std::cos(radians_), std::sin(radians_)}; }

    friend constexpr bool operator==(Angle, Angle) = default;
    friend Angle operator+(Angle a, Angle b) { return from_radians(a.radians_ + b.radians_); }
    friend Angle operator-(Angle a, Angle b) { return from_radians(a.radians_ - b.radians_); }
    friend constexpr Angle operator-(Angle a) { return Angle(-a.radians_); }

private:
    explicit constexpr Angle(double radians) : radians_(radians) {}

    double radians_ = 0;
};

inline Vec2 rotated(Vec2 v, Angle by) {
    const Vec2 x_axis = by.direction();
    return x_axis * v.x + left_of(x_axis) * v.y;
}

}  // namespace mirobridge
