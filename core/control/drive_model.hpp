#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "core/control/wheels.hpp"
#include "core/world/world.hpp"

namespace mirobridge {

/// How hard one motor drives in one direction. *Effort* is the speed that its wheel would reach with no friction.
struct SpeedCurve {
    static constexpr std::size_t intervals = 20;

    std::array<double, intervals + 1> efforts{};  ///< m/s at throttles 0, 0.05, … 1; never falling
    double breakaway = 0;                         ///< the throttle below which a wheel at rest stays at rest

    /// A motor with no dead zone and no knee.
    static SpeedCurve straight(double top_speed);

    double effort_at(double throttle) const;
    /// The least throttle that gives `effort`, or 1 if none does.
    double throttle_for(double effort) const;
};

/// How one wheel answers the radio: lag × acceleration = effort − friction − speed.
struct WheelModel {
    SpeedCurve forward = SpeedCurve::straight(1.5);
    SpeedCurve backward = forward;
    double friction = 0;  ///< m/s of effort that it takes to keep turning
    Seconds lag{0.08};

    // Followed while playing, and never stored.
    double strength = 1;         ///< scales the effort; it falls with the battery
    double extra_dead_zone = 0;  ///< throttle that is lost before the curve
    double extra_breakaway = 0;  ///< throttle that it takes to start, beyond the curve's

    double effort_at(double throttle) const;
    double throttle_for(double effort) const;
    /// The speed at which a turning wheel settles.
    double steady_speed(double throttle) const;
    /// The size of the throttle that starts it from rest, the way that `direction` points.
    double breakaway(double direction) const;
};

/// A PI controller in the robot's firmware, on each wheel's encoder. The wheel's curve then gives its set speed, and
/// effort = feedforward × set speed + integral, where the integral gains (set speed − speed) ÷ integral_time.
/// The proportional gain shows as a short `lag`. It overshoots if `integral_time` is short or `feedforward` high.
struct SpeedLoop {
    static constexpr double no_ramp = 200;

    double feedforward = 0.9;
    Seconds integral_time{0.1};
    double ramp = no_ramp;           ///< m/s² at which the set speed may change
    double free_speed = 10;          ///< m/s that the motors reach at full power
    double stall_acceleration = 30;  ///< m/s² that they give at rest; it falls to nothing at `free_speed`

    /// m/s² at full power forward.
    double most_acceleration(double speed) const { return stall_acceleration * (1 - speed / free_speed); }
};

/// What a speed loop remembers, which no camera can see. Open-loop motors have no use for it.
struct SpeedLoopState {
    WheelSpeeds set_speeds;  ///< after the ramp
    WheelSpeeds integrals;   ///< m/s of effort
};

/// How one robot's body answers the radio. Found by `calibrate motors`; the defaults are a typical robot.
struct DriveModel {
    WheelModel left;
    WheelModel right;
    double track = 0.07;       ///< m between the wheels
    double grip = 5;           ///< m/s², the acceleration that the tyres can hold
    double agility = 1.5;      ///< how many times quicker it responds in turning than in driving straight
    double balance = 0;        ///< m by which its weight lies ahead of the axle, which widens its forward curves
    double side_slip = 0;      ///< s: it drifts outward at this times its acceleration into a curve
    double skid_friction = 0;  ///< the share of its acceleration that is lost to the skid which it then leans on
    double load_transfer = 0;  ///< s²/m: in a curve the outer tyre carries more, and so speeds up and brakes harder
    double scrub = 0;          ///< m/s² at each wheel, of dry friction against turning
    double skid_scrub = 0;     ///< the share of its acceleration with which the skid that it leans on resists a curve
    double curve_drag = 0;     ///< s: in a curve it slows by this times its spin and its acceleration into the curve
    double understeer = 0;     ///< the share of its acceleration into a curve that resists the turn, in both directions
    /// m/s² of dry friction against driving, from skids that carry weight. Only with a speed loop, which makes up for
    /// it while its motors have force to spare. An open-loop wheel has this in its `friction`.
    double skid_drag = 0;
    double top_throttle = 1;              ///< the most that was measured, and so the most that is used
    std::optional<SpeedLoop> speed_loop;  ///< none for open-loop motors

    // Only pushes show these.
    double relative_mass = 1;     ///< to the ball model's `robot_mass`
    double forward_traction = 1;  ///< to the contacts' `traction`
    double backward_traction = 1;

    /// The speed that both wheels can reach, both ways.
    double top_speed() const;
};

WheelSpeeds wheel_speeds(const Motion& motion, double track);
WheelSpeeds wheel_speeds(double speed, double spin, double track);

/// The acceleration, in m/s² for each wheel, that comes from the body and not from the motors: from swinging a weight
/// that is off the axle, from scrubbing in a turn, and from leaning while it speeds up by `acceleration`.
WheelSpeeds body_forces(const DriveModel& model, WheelSpeeds speeds, double acceleration);

/// The state of a speed loop that has held these speeds for some time.
SpeedLoopState settled_at(const DriveModel& model, WheelSpeeds speeds);

/// The longest step that a `DriveStepper` takes accurately.
inline constexpr Seconds longest_drive_step{1.0 / 240 + 1e-9};

}  // namespace mirobridge
