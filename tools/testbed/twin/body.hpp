#pragma once

#include <array>

#include "core/control/wheels.hpp"
#include "tools/testbed/twin/body_design.hpp"

namespace mirobridge::twin {

/// Which of a body's motor wires to change.
struct Rewiring {
    bool swap = false;
    bool reverse_left = false;
    bool reverse_right = false;
};

template <typename T>
using PerWheel = std::array<T, 2>;  ///< left, right

/// How a wheel will answer the floor in one step: its rim ends at `speed` − `compliance` × traction.
struct RimResponse {
    double speed = 0;       ///< m/s
    double compliance = 0;  ///< m/s for each newton
    bool engaged = true;    ///< false within the gears' backlash, where the wheel turns freely
};

/// What drives a robot: firmware, battery, motors and gears. The rigid-body engine finds the traction.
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

    /// A radio frame has arrived.
    void obey(Throttle command);
    /// Whether nothing in it moves or is about to, so that it needs no steps.
    bool is_idle() const;
    /// `ground` is each hub's forward speed over the floor.
    PerWheel<RimResponse> begin_step(const PerWheel<double>& ground, Seconds step);
    /// `traction` is the floor's forward force on each wheel.
    void end_step(const PerWheel<double>& traction, Seconds step);

    double rim_speed(std::size_t wheel) const { return wheels_[wheel].speed; }
    /// V at the battery's terminals.
    double supply() const;
    /// What its encoders say, in the terms of a command.
    Throttle measured() const;

private:
    struct Wheel {
        double command = 0;
        double duty = 0;
        double speed = 0;     ///< m/s at the rim, on the motor's side of the backlash
        double lash = 0;      ///< m that the motor is ahead of the wheel
        double traction = 0;  ///< N
        double current = 0;   ///< A from the battery
        double turning = 0;   ///< in this step: 1 forward, -1 backward, 0 held by friction
        RimResponse free;     ///< in this step

        double uncounted = 0;  ///< m that the firmware has yet to read from the encoder
        double measured = 0;   ///< m/s
        double set_point = 0;  ///< m/s
        double integral = 0;   ///< duty
    };

    void run_firmware(const Firmware& firmware, Seconds step);
    static RimResponse respond(Wheel& wheel, const Motor& motor, double supply, double ground, double dt);

    BodyDesign design_;
    double volts_;
    PerWheel<Wheel> wheels_{};
    Seconds since_frame_{};
    Seconds since_control_{};
};

}  // namespace mirobridge::twin
