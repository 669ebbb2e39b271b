#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>

#include "core/world/field.hpp"
#include "core/world/scene.hpp"

namespace mirobridge::twin {

enum class DriveKind {
    pwm,               ///< open-loop gear motors
    speed_controlled,  ///< firmware holds each wheel's speed
    fast,              ///< the same with strong motors and no ramp
};

enum class CameraKind { machine_vision, webcam };
enum class LinkKind { steady, wifi };

enum class BallUse {
    play,    ///< someone puts it back on the centre spot after a goal, or when it lies dead
    rolled,  ///< someone rolls it at the walls, again and again
    absent,
};

/// One worn motor of one of the lab's own robots.
struct WeakMotor {
    int number = 0;  ///< of the robot's top
    bool left = true;
    double share = 1;  ///< of its speed that it has left
};

/// What stands on the field. The seed decides the rest, and a body is the same whatever top it wears.
struct LabSettings {
    Field field;
    std::uint64_t seed = 1;
    Team team = Team::blue;     ///< the tops of the lab's own robots
    std::map<int, int> roster;  ///< the body under each top; empty for a whole team, in order
    bool opponents = true;
    bool miswired = false;   ///< motors may be swapped or reversed, and radio addresses are shuffled
    double left_motors = 1;  ///< the strength that is left in each left motor
    double battery = 1;      ///< the share of their voltage that the batteries start with
    BallUse ball = BallUse::play;
    std::shared_ptr<const Scene> scene;  ///< its obstacles and robots replace the teams; null for none

    DriveKind robots = DriveKind::pwm;
    CameraKind camera = CameraKind::machine_vision;
    LinkKind link = LinkKind::steady;

    // Each changes one thing of the seed's lab, and leaves the rest as it is.
    double rolling_resistance = 1;  ///< times the seed's
    double wall_bounce = 1;         ///< times the seed's
    std::optional<WeakMotor> weak_motor;
};

/// Frames a second, unless the camera is set to another rate.
constexpr int usual_rate(CameraKind camera) {
    return camera == CameraKind::webcam ? 30 : 60;
}

/// A golf ball, and what it touches. A bounce is a coefficient of restitution.
struct BallDesign {
    double mass = 0.046;         ///< kg
    double deceleration = 0.25;  ///< m/s², while it rolls
    double wall_bounce = 0.6;
    double robot_bounce = 0.45;
    double floor_bounce = 0.6;
    double floor_friction = 0.25;
    double wall_friction = 0.2;
    double robot_friction = 0.2;
};

/// What the seed decides about the lab as a whole, for calibration to find.
struct Secrets {
    Seconds delay{};   ///< from a radio byte to the middle row of the picture that shows it obeyed, with no jitter
    Seconds jitter{};  ///< each radio frame takes up to this much longer, and none overtakes another
    double loss = 0;   ///< the share of radio frames that a robot misses
    Seconds burst{};   ///< the mean length of an outage; zero if each frame is lost by itself
    Seconds exposure{};
    Seconds readout{};  ///< from the picture's first row to its last; zero for a global shutter
    BallDesign ball;
    double chassis_friction = 0.3;  ///< of a robot against a wall or another robot
    double chassis_bounce = 0.15;
};

Secrets draw_secrets(const LabSettings& settings);

/// The radio address of one of the lab's own bodies. Spares keep their own numbers when the rest are shuffled.
int address_of(const LabSettings& settings, int body);

}  // namespace mirobridge::twin
