#pragma once

#include "core/world/field.hpp"
#include "core/world/world.hpp"

namespace mirobridge {

/// How the ball moves on this floor, and how it leaves walls and robots. Found by `calibrate ball` and `calibrate
/// play`. The defaults are a golf ball's, on a wooden field with robots of 250 g.
struct BallModel {
    double deceleration = 0.25;  ///< m/s², while it rolls
    /// The share of its speed straight into a wall that a rolling ball has when it rolls again. It leaves the wall
    /// faster than that, and skids, because its spin still points at the wall.
    double wall_bounce = 0.4;
    double floor_bounce = 0.78;  ///< the share of its falling speed that it keeps
    double friction = 0.3;       ///< between it and the floor, while it slides
    double mass = 0.046;         ///< kg
    double drag = 0;             ///< m/s² of further deceleration for each m/s
    double twist_loss = 1;       ///< m/s² at its equator, by which the floor slows its spin about the vertical
    double wall_friction = 0.15;
    double robot_bounce = 0.5;  ///< the coefficient of restitution
    double robot_friction = 0.15;
    double robot_mass = 0.25;  ///< kg

    friend bool operator==(const BallModel&, const BallModel&) = default;
};

inline constexpr double gravity = 9.81;  ///< m/s²

/// A surface, where the ball strikes it.
struct Impact {
    Vec3 normal;  ///< toward the ball
    Vec3 velocity;
    double restitution = 0;
    double friction = 0;
    double recoil = 0;  ///< the speed that the surface loses for each m/s that the ball gains
};

/// The ball just after an impact, in which friction trades speed for spin as it does for a solid sphere.
BallState rebounded(BallState ball, const Impact& impact);

/// The same for a ball that may be on the floor. It stays there: the hop after such an impact is a few millimetres.
BallState struck(const BallState& ball, const Impact& impact, const BallModel& model);

/// The ball just after it has met a wall whose `normal` points toward it.
BallState off_wall(const BallState& ball, Vec2 normal, const BallModel& model);

/// The speed that the ball has gained when it rolls again, for each m/s at which a robot's face closes on it.
double strike_gain(const BallModel& model);

/// The ball after `duration` with nothing in its way but the floor: it flies, bounces, slides, rolls and rests.
/// Each of these has a closed form, and each change is solved for, so the result does not depend on the step.
BallState rolled(BallState ball, const BallModel& model, Seconds duration);

/// The same, but rebounding from the walls and the corner triangles, and dying in a goal.
BallState predict_ball(const BallState& ball, const BallModel& model, const Field& field, Seconds duration);

}  // namespace mirobridge
