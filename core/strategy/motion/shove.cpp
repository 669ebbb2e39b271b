#include "core/strategy/motion/shove.hpp"

#include <span>

#include "core/strategy/actions.hpp"

namespace mirobridge {
namespace {

constexpr std::size_t outlook_steps = 8;
constexpr double plan_step = 0.05;  ///< s
constexpr std::size_t most_pushers = 4;
constexpr double least_chase = 0.15;     ///< m/s toward the ball
constexpr double sudden_spurt = 0.4;     ///< m/s that an opponent may gain on the robot within the outlook
constexpr double area_blur = 0.03;       ///< m either side of the goal area's line, over which a trespass becomes sure
constexpr double keeping_course = 0.03;  ///< the danger that it accepts for each right angle less of turning aside
constexpr double boldness = 0.09;        ///< the chance of a penalty that it accepts, to go on with its job
constexpr double shove_slide = 0.5;      ///< s of its speed that a shoved robot slides

struct Moving {
    Vec2 position;
    Vec2 velocity;
};

/// An opponent in each of the coming steps.
using Charge = std::array<Moving, outlook_steps>;

/// One that heads for the ball is taken to go on for it at full speed.
Charge charge_of(const Opponent& opponent, const BallState& ball) {
    constexpr Limits typical;
    Moving state{opponent.position, opponent.velocity};
    const bool chasing = dot(state.velocity, unit(ball.position - state.position)) > least_chase;
    Charge charge;
    for (std::size_t i = 0; i < outlook_steps; ++i) {
        const Vec2 target = ball.position + ball.velocity * (0.5 * plan_step * static_cast<double>(i));
        if (chasing) {
            state.velocity += at_most(unit(target - state.position) * typical.speed - state.velocity,
                                      typical.acceleration * plan_step);
        }
        state.position += state.velocity * plan_step;
        charge[i] = state;
    }
    return charge;
}

class Outlook {
public:
    Outlook(const Situation& situation, const Player& player) : field_(situation.field), player_(player) {
        for (const Opponent& opponent : situation.opponents) {
            const Vec2 way = player.pose.position - opponent.position;
            const double closing = dot(opponent.velocity - player.velocity, unit(way));
            const double reach =
                2.5 * field_.robot_size + (std::max(0.0, closing) + sudden_spurt) * plan_step * outlook_steps;
            if (length(way) < reach && count_ < most_pushers) charges_[count_++] = charge_of(opponent, *situation.ball);
        }
    }

    bool is_quiet() const { return count_ == 0; }

    /// What it may cost to make for `direction` at `speed`: about 1 for a sure penalty.
    double danger(Vec2 direction, double speed) const {
        const double gain = 1.15 * player_.limits.acceleration * plan_step;
        Vec2 position = player_.pose.position;
        Vec2 axis = player_.pose.heading.direction();
        if (dot(axis, direction) < 0) axis = -axis;
        double along = dot(player_.velocity, axis);
        Vec2 skid = player_.velocity - axis * along;
        double trespass = 0;
        for (std::size_t i = 0; i < outlook_steps; ++i) {
            const double astray = cross(axis, direction);
            const double most_turn = std::min(0.5, gain / std::max(std::abs(along), 1e-3));
            axis = unit(axis + left_of(axis) * std::clamp(0.6 * astray, -most_turn, most_turn));
            along += std::clamp(speed * (1 - astray * astray) - along, -gain, gain);
            skid -= at_most(skid, gain);
            const Vec2 velocity = axis * along + skid;
            position = clamp_to_field(field_, position + velocity * plan_step, field_.robot_size / 2);
            trespass += depth_in_area(position) / outlook_steps;
            for (const Charge& charge : std::span(charges_).first(count_)) {
                const Vec2 gap = position - charge[i].position;
                if (dot(gap, gap) > 1.5 * field_.robot_size * field_.robot_size ||
                    dot(gap, charge[i].velocity - velocity) < -0.01)
                    continue;
                const double sureness = 1 - 0.4 * static_cast<double>(i) / outlook_steps;
                return trespass + sureness * harm({position, velocity}, charge[i]);
            }
        }
        const Vec2 rest = position + axis * (along * std::abs(along) * plan_step / (2 * gain));
        return trespass + trespass_between(position, rest);
    }

private:
    /// From 0 a little outside our goal area to 1 a little inside.
    double depth_in_area(Vec2 point) const {
        const double depth = std::min(field_.goal_area.depth - field_.half_length() - point.x,
                                      field_.goal_area.width / 2 - std::abs(point.y));
        return std::clamp((depth + area_blur) / (2 * area_blur), 0.0, 1.0) + std::max(0.0, depth) * 3;
    }

    double trespass_between(Vec2 from, Vec2 to) const {
        return std::min(1.2, std::max(depth_in_area(to), depth_in_area((from + to) / 2)));
    }

    double harm(const Moving& robot, const Moving& pusher) const {
        const Vec2 normal = unit(robot.position - pusher.position);
        // A glancing blow slips off.
        const double squareness = std::max(0.0, dot(normal, unit(pusher.velocity)));
        const double closing = std::max(0.0, dot(pusher.velocity - robot.velocity, normal));
        const Vec2 together = robot.velocity + normal * (closing / 2);
        const double pushed = std::max(0.0, dot(together, normal) + 0.15) * squareness * shove_slide;
        const Vec2 end = robot.position + together * (0.1 + length(together) / 6) + normal * pushed;
        return trespass_between(robot.position, clamp_to_field(field_, end, field_.robot_size / 2));
    }

    const Field& field_;
    const Player& player_;
    std::array<Charge, most_pushers> charges_;
    std::size_t count_ = 0;
};

}  // namespace

WheelSpeeds evade_shoves(const Situation& situation, const Player& player, WheelSpeeds wanted,
                         const Technique& technique) {
    const Field& field = situation.field;
    const Vec2 here = player.pose.position;
    constexpr double furthest_shove = 0.6;  // m
    if (!situation.ball || !in_goal_area(field, Side::left, here, furthest_shove)) return wanted;
    const Outlook outlook(situation, player);
    if (outlook.is_quiet()) return wanted;

    const double speed = (wanted.left + wanted.right) / 2;
    const double turn =
        (wanted.right - wanted.left) / player.limits.track / (technique.steering * player.limits.turn_gain);
    const Vec2 intended = (player.pose.heading + Angle::from_radians(std::clamp(turn, -1.5, 1.5))).direction() *
                          std::copysign(1.0, speed);
    double least = outlook.danger(intended, std::abs(speed)) - boldness;
    for (int twelfth = 0; twelfth < 12 && least > 0; ++twelfth) {
        const Angle way = player.pose.heading + Angle::from_degrees(30 * twelfth);
        const double danger = outlook.danger(way.direction(), player.limits.speed) +
                              keeping_course * (1 - dot(way.direction(), intended));
        if (danger >= least) continue;
        least = danger;
        wanted = follow_curve(player, way, player.limits.speed, 0, technique.steering);
    }
    return wanted;
}

}  // namespace mirobridge
