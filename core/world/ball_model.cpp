#include "core/world/ball_model.hpp"

#include "core/world/obstacle_map.hpp"

namespace mirobridge {
namespace {

/// A bounce that would rise less than a quarter of a millimetre ends the flight.
constexpr double least_climb = 0.07;  ///< m/s
/// Friction on a solid sphere's rim changes the slip 7/2 times as much as the velocity.
constexpr double grip_share = 2.0 / 7;

/// Flies until it lands or `time` is used up, and returns the time that is left.
double fly(BallState& ball, const BallModel& model, double time) {
    const double landing_speed = std::sqrt(ball.climb * ball.climb + 2 * gravity * std::max(0.0, ball.height));
    const double flight = std::min(time, (ball.climb + landing_speed) / gravity);
    ball.position += ball.velocity * flight;
    ball.height = std::max(0.0, ball.height + (ball.climb - gravity * flight / 2) * flight);
    ball.climb -= gravity * flight;
    if (flight == time) return 0;
    ball.height = 0;
    ball = rebounded(ball, {{0, 0, 1}, {}, model.floor_bounce, model.friction});
    if (ball.climb < least_climb) ball.climb = 0;
    return time - flight;
}

/// Slides until it grips or `time` is used up, and returns the time that is left.
double slide(BallState& ball, const BallModel& model, double time) {
    const double until_grip = grip_share * length(ball.slip) / (model.friction * gravity);
    const double sliding = std::min(time, until_grip);
    const Vec2 lost = unit(ball.slip) * (model.friction * gravity * sliding);
    ball.position += (ball.velocity - lost / 2) * sliding;
    ball.velocity -= lost;
    ball.slip = sliding == until_grip ? Vec2{} : ball.slip - lost / grip_share;
    return time - sliding;
}

void roll(BallState& ball, const BallModel& model, double time) {
    const double speed = length(ball.velocity);
    if (speed == 0) return;
    const double constant = model.deceleration;
    double later = 0;
    double way = 0;
    if (constexpr double least_drag = 1e-4; model.drag < least_drag) {
        later = std::max(0.0, speed - constant * time);
        way = (speed + later) / 2 * std::min(time, speed / constant);
    } else {
        // The speed falls exponentially, toward minus this.
        const double offset = constant / model.drag;
        later = std::max(0.0, (speed + offset) * std::exp(-model.drag * time) - offset);
        if (later == 0) time = std::log1p(speed / offset) / model.drag;
        way = (speed - later) / model.drag - offset * time;
    }
    ball.position += ball.velocity * (way / speed);
    ball.velocity = ball.velocity * (later / speed);
}

/// What a rolling ball keeps of its speed straight into a wall. The wall's friction takes some of its topspin, and the
/// rest works against it on the floor. Angular momentum about the floor is kept in that skid.
double kept_off_wall(double restitution, double friction) {
    const double topspin = 1 - std::min(1 - grip_share, 2.5 * friction * (1 + restitution));
    return (1 - grip_share) * restitution - grip_share * topspin;
}

/// The inverse, which has one branch for a wall on which the ball slips and one for a wall that grips it.
double wall_restitution(const BallModel& model) {
    const double slipping = (7 * model.wall_bounce + 2 - 5 * model.wall_friction) / (5 + 5 * model.wall_friction);
    const double gripping = (7 * model.wall_bounce + 2 * grip_share) / 5;
    return std::max(slipping, gripping);
}

/// From the ball's rim to the nearest wall, as if the goal had no posts. It is negative beyond the wall.
Clearance room_for_ball(const Field& field, Vec2 ball, bool in_goal) {
    Clearance room = clearance_from_walls(field.half_size(), field.corner, ball);
    if (in_goal || (room.away.y == 0 && std::abs(ball.y) < field.goal.width / 2)) {
        const double side = in_goal ? field.goal.width / 2 : field.half_width();
        room = clearance_from_walls({field.half_length() + field.goal.depth, side}, 0, ball);
    }
    room.distance -= field.ball_radius;
    return room;
}

/// For a step in which the ball's path is nearly straight.
BallState predict_step(BallState ball, const BallModel& model, const Field& field, Seconds left) {
    constexpr int most_rebounds = 3;
    for (int rebounds = 0;; ++rebounds) {
        const bool in_goal = std::abs(ball.position.x) > field.half_length();
        BallState free = rolled(ball, model, left);
        const Clearance room = room_for_ball(field, free.position, in_goal);
        const double closing = dot(ball.position - free.position, room.away);
        if (room.distance >= 0 || closing <= 0) return free;
        // A ball that was measured beyond the wall turns where it is.
        const double depth = std::min(-room.distance, closing);
        // Its spin may hold it against the wall.
        if (rebounds == most_rebounds || dot(ball.velocity, room.away) >= 0) {
            free.position += room.away * depth;
            return off_wall(free, room.away, model);
        }
        const Seconds until_wall = left * (1 - depth / closing);
        ball = rolled(ball, model, until_wall);
        const bool at_net = room.away.y == 0 && std::abs(ball.position.y) < field.goal.width / 2;
        if (at_net) return {.position = ball.position, .unseen_for = ball.unseen_for};
        ball = off_wall(ball, room.away, model);
        left -= until_wall;
    }
}

}  // namespace

BallState rebounded(BallState ball, const Impact& impact) {
    const Vec3 normal = impact.normal;
    Vec3 velocity = raised(ball.velocity, ball.climb);
    Vec3 rim = raised(left_of(ball.velocity - ball.slip), ball.twist);  // its spin times its radius
    const Vec3 contact = velocity - impact.velocity - cross(rim, normal);
    const double push = -(1 + impact.restitution) * dot(contact, normal) / (1 + impact.recoil);
    if (push <= 0) return ball;
    const Vec3 sliding = contact - normal * dot(contact, normal);
    const Vec3 drag = sliding * -std::min(grip_share, impact.friction * push / std::max(length(sliding), 1e-12));
    velocity = velocity + normal * push + drag;
    rim = rim - cross(normal, drag) * 2.5;
    ball.velocity = velocity.flat();
    ball.climb = velocity.z;
    ball.slip = ball.velocity + left_of(rim.flat());
    ball.twist = rim.z;
    return ball;
}

BallState struck(const BallState& ball, const Impact& impact, const BallModel& model) {
    BallState after = rebounded(ball, impact);
    if (ball.height != 0 || ball.climb != 0) return after;
    // Friction that presses it down makes the floor grip it too.
    after = rebounded(after, {{0, 0, 1}, {}, 0, model.friction});
    after.climb = 0;
    return after;
}

BallState off_wall(const BallState& ball, Vec2 normal, const BallModel& model) {
    if (dot(ball.velocity, normal) >= 0) return ball;
    const double restitution = wall_restitution(model);
    BallState after = struck(ball, {raised(normal, 0), {}, std::min(1.0, restitution), model.wall_friction}, model);
    // No flat wall gives back more than 63 %. One that does, such as a cushion, turns the spin round as well.
    if (restitution > 1) {
        const double lacking = model.wall_bounce - kept_off_wall(1, model.wall_friction);
        after.slip += normal * (dot(ball.velocity - ball.slip, normal) * lacking / grip_share);
    }
    return after;
}

double strike_gain(const BallModel& model) {
    return (1 - grip_share) * (1 + model.robot_bounce) / (1 + model.mass / model.robot_mass);
}

BallState rolled(BallState ball, const BallModel& model, Seconds duration) {
    while (duration > Seconds(0)) {
        const bool aloft = ball.height != 0 || ball.climb != 0;
        double left = 0;
        if (ball.is_rolling()) {
            roll(ball, model, duration.count());
        } else {
            left = (aloft ? fly : slide)(ball, model, duration.count());
        }
        const double slowing = aloft ? 0 : model.twist_loss * (duration.count() - left);
        ball.twist -= std::clamp(ball.twist, -slowing, slowing);
        duration = Seconds(left);
    }
    return ball;
}

BallState predict_ball(const BallState& ball, const BallModel& model, const Field& field, Seconds duration) {
    constexpr Seconds longest_step{0.1};
    BallState now = ball;
    for (; duration > Seconds(0); duration -= longest_step)
        now = predict_step(now, model, field, std::min(duration, longest_step));
    return now;
}

}  // namespace mirobridge
