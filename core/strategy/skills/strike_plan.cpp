#include "core/strategy/skills/strike_plan.hpp"

namespace mirobridge {
namespace {

constexpr double least_closing = 0.2;  ///< m/s

double impulse_on(const BallModel& model, Vec2 ball_velocity, Vec2 face, double speed) {
    return strike_gain(model) * std::max(least_closing, speed - dot(ball_velocity, face));
}

/// The nearest direction to `face` whose run-up is not inside a wall. It leads round the walls to the far goal.
Vec2 clear_of_walls(const Field& field, Vec2 ball, Vec2 face) {
    const double run_up = 1.5 * field.robot_size;
    // A little into the wall, so that the robot keeps to it.
    const auto least_outward = [&](double gap) { return std::min(0.06, (0.55 * field.robot_size - gap) / run_up); };
    const double to_side = field.half_width() - std::abs(ball.y);
    const double to_end = field.half_length() - std::abs(ball.x);
    const double side = std::copysign(1.0, ball.y);
    const double end = std::copysign(1.0, ball.x);
    if (to_side + to_end < field.corner + 1.2 * field.robot_size)
        return unit({end > 0 ? 1 : 0.1, end > 0 ? -0.1 * side : side});
    if (const double outward = least_outward(to_side); side * face.y < outward) {
        return {std::sqrt(1 - outward * outward), side * outward};
    }
    const bool before_goal = std::abs(ball.y - face.y * run_up) < field.goal.width / 2 - field.robot_size / 2;
    if (const double outward = least_outward(to_end); end * face.x < outward && !before_goal) {
        return {end * outward, -end * side * std::sqrt(1 - outward * outward)};
    }
    return face;
}

class Planner {
public:
    Planner(const Field& field, const Runner& runner, const BallPath& path, const Aim& aim, const KeepOut& keep_out,
            const Technique& technique)
        : field_(field),
          runner_(runner),
          path_(path),
          aim_(aim),
          keep_out_(keep_out),
          technique_(technique),
          tolerance_(Angle::from_radians(aim.tolerance).direction()) {}

    /// Keeps the strike at `time` if it is the best so far.
    void consider(Seconds time) {
        StrikePlan plan{.time = time, .ball = path_.after(time)};
        const bool beyond_horizon = time >= BallPath::horizon;

        Run run = shape(plan, 0.7 * runner_.top_speed);
        // How the ball comes off depends on the speed at the touch, which depends on the path.
        if (length(plan.ball.velocity) > 0.15 && time < Seconds(0.7) && run.time < time + 2 * BallPath::step)
            run = shape(plan, run.end_speed);
        if (is_kept_out(field_, plan.ball.position - plan.face * (touching_distance(field_) + technique_.run_up / 2),
                        keep_out_))
            return;

        plan.spare = time - technique_.caution * run.time;
        // Being late counts by how far the ball gets meanwhile.
        const double lateness = 1 + 12 * (beyond_horizon ? 0 : length(plan.ball.velocity));
        const double waiting = technique_.patience * std::min(1.0, 3 * length(plan.ball.velocity));
        plan.cost = time + std::max(Seconds(0), -plan.spare) * (lateness + 0.2) +
                    Seconds(waiting * std::abs(plan.approach.turn));
        if (!best_ || plan.cost < best_->cost) best_ = plan;
    }

    const std::optional<StrikePlan>& best() const { return best_; }

private:
    Run shape(StrikePlan& plan, double speed) const {
        const BallState& ball = plan.ball;
        const Vec2 straight_on = unit(ball.position - runner_.position);
        speed = std::clamp(speed, least_closing, speed_limit(ball, straight_on));
        const Vec2 wanted = unit(aim_.target - ball.position);
        const Vec2 natural = unit(rebound_from_face(path_.model(), ball.velocity, straight_on, speed));
        Vec2 face = straight_on;
        if (dot(natural, wanted) < tolerance_.x) {
            const Vec2 edge =
                wanted * tolerance_.x + left_of(wanted) * std::copysign(tolerance_.y, cross(wanted, natural));
            face = face_to_send(path_.model(), ball.velocity, edge, speed);
        }
        plan.face = clear_of_walls(field_, ball.position, face);
        plan.speed_limit = speed_limit(ball, plan.face);
        const Gate gate{ball.position, plan.face, touching_distance(field_), technique_.face_slack};
        plan.approach = approach_to(gate, runner_.position, technique_);
        return quickest_run(plan.approach, runner_, plan.speed_limit);
    }

    double speed_limit(const BallState& ball, Vec2 face) const {
        const double fleeing = dot(ball.velocity, face);
        const double speed = fleeing + (aim_.ball_speed - fleeing) / strike_gain(path_.model());
        return std::max(least_closing, std::min(std::max(speed, fleeing + least_closing), runner_.top_speed));
    }

    const Field& field_;
    const Runner& runner_;
    const BallPath& path_;
    const Aim& aim_;
    const KeepOut& keep_out_;
    const Technique& technique_;
    Vec2 tolerance_;  ///< its cosine and sine
    std::optional<StrikePlan> best_;
};

}  // namespace

Vec2 rebound_from_face(const BallModel& model, Vec2 ball_velocity, Vec2 face, double speed) {
    const double impulse = impulse_on(model, ball_velocity, face, speed);
    // The face takes up to 2/7 of the speed along it, and the skid on the floor gives 2/7 of that back.
    const double grip = model.robot_friction * impulse;
    const double drag = std::clamp(10.0 / 49 * cross(face, ball_velocity), -grip, grip);
    return ball_velocity + face * impulse - left_of(face) * drag;
}

Vec2 face_to_send(const BallModel& model, Vec2 ball_velocity, Vec2 direction, double speed) {
    constexpr double widest = 0.9;  // the sine of the angle between the face and `direction`
    Vec2 face = direction;
    double sine = 0;
    for (int round = 0; round < 3; ++round) {
        const double astray = cross(direction, rebound_from_face(model, ball_velocity, face, speed));
        const double leverage =
            impulse_on(model, ball_velocity, face, speed) + 0.5 * std::abs(cross(direction, ball_velocity));
        sine = std::clamp(sine - astray / leverage, -widest, widest);
        face = direction * std::sqrt(1 - sine * sine) + left_of(direction) * sine;
    }
    return face;
}

std::optional<StrikePlan> plan_strike(const Field& field, const Runner& runner, const BallPath& path, const Aim& aim,
                                      const KeepOut& keep_out, const Technique& technique) {
    Planner planner(field, runner, path, aim, keep_out, technique);
    // Steps grow with the time, as the ball's path gets less sure.
    const auto step_at = [](Seconds time) { return 0.7 * BallPath::step + 0.16 * time; };
    const Seconds soonest = earliest_interception(runner, path, touching_distance(field)).time;
    for (Seconds time = 0.9 * soonest; !planner.best() || time < planner.best()->cost; time += step_at(time)) {
        planner.consider(std::min(time, BallPath::horizon));
        if (time >= BallPath::horizon) break;
    }
    if (!planner.best()) return std::nullopt;
    for (Seconds step = step_at(planner.best()->time) / 2;
         step * length(path.now().velocity) > Seconds(0.005) + 0.03 * planner.best()->time; step /= 2) {
        const Seconds middle = planner.best()->time;
        planner.consider(std::max(Seconds(0), middle - step));
        planner.consider(middle + step);
    }
    return planner.best();
}

WheelSpeeds follow_plan(const Situation& situation, const Player& player, const StrikePlan& plan, KeepOut keep_out,
                        const Technique& technique) {
    const Approach& approach = plan.approach;
    Course course = course_along(approach, as_runner(player), plan.speed_limit);
    if (length(plan.ball.velocity) > 0.15) {
        // One that is early stops short, to leave itself a run-up.
        constexpr Seconds full_wait{0.1};
        constexpr double waiting_distance = 0.16;  // m
        const double urgency = std::clamp(1.1 - plan.spare / full_wait, 0.0, 1.0);
        course.speed =
            std::min(course.speed, std::max(urgency * course.speed, 4 * (approach.length() - waiting_distance)));
    }
    // The ball is in the way of one that has to get round it. At the ball itself nobody is given way to.
    keep_out.ball = std::abs(approach.turn) > 2;
    course.range = keep_out.ball ? std::max(approach.straight, situation.field.robot_size)
                                 : approach.length() - 1.5 * situation.field.robot_size;
    return navigate(situation, player, course, keep_out, technique);
}

}  // namespace mirobridge
