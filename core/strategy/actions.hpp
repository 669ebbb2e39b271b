#pragma once

#include "core/strategy/strategy.hpp"

// The basic actions that strategies are made of.
namespace mirobridge {

/// Which end of a robot goes first.
enum class Lead { either_end, front };

constexpr WheelSpeeds stop() {
    return {};
}

/// The m/s² that a robot can count on in braking and in curves. Weak motors make `acceleration` less than this.
inline double sure_grip(const Limits& limits) {
    return limits.acceleration * (limits.braking / limits.hardest_acceleration);
}

/// Wheel speeds for a speed in m/s and a spin in rad/s. If both cannot be had, the spin is.
WheelSpeeds move(const Player& player, double speed, double spin);

/// Turns on the spot until the front points along `heading`.
WheelSpeeds turn_to(const Player& player, Angle heading);

/// Turns on the spot until either end points along `heading`.
WheelSpeeds align_with(const Player& player, Angle heading);

/// Travels in `direction` at up to `speed`, slowing while it is off course or turning hard.
WheelSpeeds travel(const Player& player, Angle direction, double speed, Lead lead = Lead::either_end);

/// Travels on a curve that starts along `direction`, with `curvature` in 1/m, positive to the left. It turns first
/// if it is far off course. `steering` scales how hard it corrects its heading.
WheelSpeeds follow_curve(const Player& player, Angle direction, double speed, double curvature, double steering = 1,
                         Lead lead = Lead::either_end);

/// Drives round the circle of `radius` about `centre`: counter-clockwise, or clockwise at a negative `speed`.
WheelSpeeds follow_arc(const Player& player, Vec2 centre, double radius, double speed);

/// The speed from which it stops smoothly in `gap`.
double stopping_speed(const Player& player, double gap);

/// Turns and drives at once, to pass `target` at `arrival_speed` or to stop on it.
WheelSpeeds go_to(const Player& player, Vec2 target, double arrival_speed = 0, Lead lead = Lead::either_end);

/// Turns on the spot until it faces `target`, then drives there and stops.
WheelSpeeds turn_then_go_to(const Player& player, Vec2 target);

/// From a few centimetres away, gets to within a few millimetres of `pose`, and turns `lead` along its heading.
WheelSpeeds settle_at(const Player& player, const Pose& pose, Lead lead = Lead::either_end);

/// Goes to `pose`, then turns either end along its heading.
WheelSpeeds stand_at(const Player& player, const Pose& pose);

}  // namespace mirobridge
