#pragma once

#include <cstdint>

#include "core/control/wheels.hpp"
#include "core/world/world.hpp"

namespace mirobridge::twin {

/// A geared DC motor behind an H-bridge, measured at the rim of its wheel.
struct Motor {
    double constant = 4;            ///< volts for each m/s, and so newtons for each ampere
    double resistance = 6;          ///< ohms
    double running_friction = 0.8;  ///< N
    double static_friction = 1.9;   ///< N
    double backward_share = 1;      ///< of the voltage that counts in reverse: brushes are not symmetric
    double knee = 0.59;             ///< the duty at which the bridge's current becomes continuous
    bool reversed = false;          ///< its two wires are swapped
};

/// One robot of the twin. None of this is the model that `calibrate motors` fits.
struct BodyDesign {
    Motor left;
    Motor right;
    bool swapped = false;   ///< each motor is plugged into the other's socket
    double mass = 0.45;     ///< kg
    double inertia = 4e-4;  ///< kg m²
    double track = 0.068;   ///< m
    double axle = 0;        ///< m ahead of the centre
    double tyre_friction = 0.65;
    double volts = 8.2;  ///< of the battery as it starts
    Pose top;            ///< how the top is glued on, from the centre
};

/// Body number `index` of a lab. One that is `miswired` may have swapped or reversed motors.
BodyDesign draw_body(std::uint64_t seed, int index, bool miswired);

/// The same for an mBot, which is wider, slower and runs on four AA cells.
BodyDesign draw_mbot_body(std::uint64_t seed, int index);

/// Which of a body's motor wires to change.
struct Rewiring {
    bool swap = false;
    bool reverse_left = false;
    bool reverse_right = false;
};

/// The moving parts of a body: battery, motors and tyres.
class Body {
public:
    explicit Body(const BodyDesign& design) : design_(design), volts_(design.volts) {}

    const BodyDesign& design() const { return design_; }
    void change_battery() { volts_ = design_.volts; }
    void rewire(Rewiring change) {
        design_.swapped ^= change.swap;
        design_.left.reversed ^= change.reverse_left;
        design_.right.reversed ^= change.reverse_right;
    }

    /// The centre's motion after `duration` under these duties, as its firmware sets them, if it touches nothing.
    Motion driven(Motion motion, Throttle duty, Seconds duration);

private:
    struct Wheel {
        double speed = 0;    ///< m/s at the rim
        double current = 0;  ///< A from the battery
    };

    /// Steps one wheel, and returns the floor's force on it. `ground` is its hub's velocity in the body's frame.
    Vec2 step_wheel(Wheel& wheel, const Motor& motor, double duty, double supply, Vec2 ground, double dt) const;

    BodyDesign design_;
    double volts_;
    Wheel left_;
    Wheel right_;
};

}  // namespace mirobridge::twin
