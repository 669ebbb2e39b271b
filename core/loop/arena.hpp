#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/control/wheels.hpp"
#include "core/world/observation.hpp"
#include "core/world/world.hpp"

namespace mirobridge {

/// One robot's wheels for one cycle. A robot with no command stops.
struct Command {
    RobotId id;
    WheelSpeeds wanted;
    Throttle throttle;  ///< what the motor map made of `wanted`
    Swing swing;        ///< for its leg, if it has one
};

/// What one tick brought.
struct Report {
    const Observation* observation = nullptr;  ///< null if nothing came in time; valid until the next tick
    std::vector<std::string> faults;           ///< each disarms
    std::vector<std::string> warnings;
};

/// Where the game is played. It reports what was seen and when, and it takes wheel commands.
///
/// Between `enter` and `leave`, each `observe` is answered by one `drive`, or by `leave`.
class Arena {
public:
    virtual ~Arena() = default;

    /// Play comes here from an arena whose last world was `world`.
    virtual void enter(const World& world) = 0;
    /// Waits for the next tick.
    virtual Report observe() = 0;
    virtual void drive(std::span<const Command> commands) = 0;
    /// Stops real wheels at once, and disarms.
    virtual void leave() = 0;

    /// Whether this robot is physical here.
    virtual bool is_real(RobotId id) const = 0;
    /// Whether the ball is physical here, so that only a person can put it in place.
    virtual bool ball_is_real() const { return true; }
    /// Whether its pictures are a recording, which no command can change. Nothing is supervised then.
    virtual bool is_dry_run() const { return false; }
    /// Whether an outside referee puts things in their places here, so that we must not.
    virtual bool is_placed_from_outside() const { return false; }
    /// Lets commands through to real wheels, or says why not.
    virtual std::optional<std::string> arm() = 0;
    virtual void disarm() = 0;

    /// Puts what is simulated where `world` has it. False if the ball is real, and so stays where it is.
    virtual bool place(const World& world) = 0;
};

std::vector<RobotId> real_robots_in(const Arena& arena);

}  // namespace mirobridge
