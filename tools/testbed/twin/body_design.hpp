#pragma once

#include <cstdint>
#include <optional>

#include "tools/testbed/twin/lab_settings.hpp"

namespace mirobridge::twin {

inline constexpr double standard_gravity = 9.81;  ///< m/s²
inline constexpr double bridge_drop = 1;          ///< V lost in the H-bridge

/// A geared DC motor behind an H-bridge, measured at the rim of its wheel.
struct Motor {
    double constant = 4;            ///< volts for each m/s, and so newtons for each ampere
    double resistance = 6;          ///< ohms
    double running_friction = 0.8;  ///< N
    double static_friction = 1.9;   ///< N
    double rotor_mass = 0.04;       ///< kg: the inertia of rotor, gears and wheel
    double backlash = 0;            ///< m that the wheel turns freely
    double backward_share = 1;      ///< of the voltage that counts in reverse: brushes are not symmetric
    double knee = 0.59;             ///< the duty at which the bridge's current becomes continuous
    bool reversed = false;          ///< its wires are swapped, and so are those of its encoder

    /// Leaves it this share of its speed without load. Friction then takes a larger part of the rest.
    void weaken(double share) {
        constant /= share;
        resistance /= share * share;
    }
};

/// A PI loop for each wheel. A full command asks for the body's top speed.
struct Firmware {
    Seconds period{0.002};
    double encoder_step = 1e-4;  ///< m at the rim
    double proportional = 0;     ///< duty for each m/s of error
    double integral = 0;         ///< duty for each m of it
    std::optional<double> ramp;  ///< m/s² at which the set point follows the command
    Seconds timeout{0.2};        ///< of silence, after which it stops
};

/// One robot of the twin. None of this is the model that `calibrate motors` fits.
struct BodyDesign {
    Motor left;
    Motor right;
    bool swapped = false;              ///< each motor is plugged into the other's socket
    std::optional<Firmware> firmware;  ///< none for open-loop motors
    double top_speed = 1.2;            ///< m/s. Open-loop motors each differ from it by a few per cent
    double grip = 5;                   ///< m/s² straight ahead, where a skid takes part of the weight off the tyres
    double tyre_friction = 0.65;
    double skid_friction = 0.1;

    Vec2 size{0.075, 0.075};       ///< m, long and wide
    double mass = 0.225;           ///< kg
    double inertia = 2e-4;         ///< kg m², about the vertical
    double track = 0.068;          ///< m
    double wheel_radius = 0.025;   ///< m
    double axle = 0;               ///< m ahead of the centre
    double balance = 0.001;        ///< m that the centre of mass is ahead of the axle
    double mass_height = 0.018;    ///< m from the floor to the centre of mass
    double skid_clearance = 4e-4;  ///< m under each skid while it stands level, which lets it rock
    Pose top;                      ///< how the top is glued on, from the centre

    double volts = 8.2;                ///< of the battery as it starts
    double battery_resistance = 0.35;  ///< ohms
    double volts_per_coulomb = 0.0015;

    /// m from the centre to the skid at each end.
    double skid_reach() const { return size.x / 2 - 0.003; }
};

/// Body number `index` of a lab. One that is `miswired` may have swapped or reversed motors.
BodyDesign draw_body(std::uint64_t seed, int index, DriveKind kind, Vec2 size, bool miswired);

/// The same for an mBot, which is wider, slower and runs on four AA cells.
BodyDesign draw_mbot_body(std::uint64_t seed, int index, Vec2 size);

}  // namespace mirobridge::twin
