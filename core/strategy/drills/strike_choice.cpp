#include "core/strategy/drills/strike_choice.hpp"

namespace mirobridge {
namespace {

/// m between a robot's centre and the ball's, from which it reaches `speed` and holds it for a moment.
double run_up_for(const Field& field, const Player& player, double speed) {
    return field.robot_size + field.ball_radius + speed * speed / (2 * player.limits.acceleration) + 0.08 * speed;
}

struct Roll {
    double hazard = 0;     ///< of meeting a robot, or of entering a goal
    double near_wall = 0;  ///< m by which it ends too near to a wall
    bool rebounds = false;
};

Roll predict_roll(const Situation& situation, const BallModel& model, int striker, Vec2 velocity) {
    const Field& field = situation.field;
    Roll roll;
    BallState ball{situation.ball->position, velocity};
    for (Seconds time{}; time < Seconds(5) && ball.velocity != Vec2{}; time += Seconds(0.1)) {
        const Vec2 before = ball.velocity;
        ball = predict_ball(ball, model, field, Seconds(0.1));
        // It has to be clear of the striker by then, and still brisk.
        roll.rebounds |= time > Seconds(0.05) && time < Seconds(0.75) && distance(before, ball.velocity) > 0.4;
        if (room_among_robots(situation, striker, ball.position) < field.robot_size && time < Seconds(1.2))
            roll.hazard += 1;
        // Nothing can fetch it from a goal.
        if (std::abs(ball.position.y) < 0.75 * field.goal.width &&
            std::abs(ball.position.x) > field.half_length() - field.robot_size)
            roll.hazard += 3;
    }
    // A ball beside a wall can only be struck along it or into it, and so it stays there.
    roll.near_wall = std::max(0.0, 0.2 - distance_to_edge(field, ball.position));
    return roll;
}

/// Of the ball, when it rolls again.
Vec2 velocity_after(const DrillStrike& strike, const Field& field, const BallModel& model) {
    const double beyond_face = std::max(0.0, std::abs(strike.offset) - field.robot_size / 2);
    const Angle deflection =
        Angle::from_radians(std::asin(std::copysign(beyond_face, strike.offset) / field.ball_radius));
    return (strike.start.heading + deflection).direction() *
           (strike_gain(model) * strike.speed * deflection.direction().x);
}

/// Also notes whether the ball is sure to rebound. The model is rough, so a slower and a faster ball count too.
void add_cost_of_roll(const Situation& situation, const BallModel& model, const WantedStrike& wanted,
                      DrillStrike& strike, double& cost) {
    for (const double share : {0.85, 1.0, 1.15}) {
        const Roll roll =
            predict_roll(situation, model, strike.number, velocity_after(strike, situation.field, model) * share);
        strike.rebounds &= roll.rebounds;
        cost += roll.hazard + 250 * roll.near_wall * roll.near_wall;
        if (wanted.rebound && !roll.rebounds) cost += wanted.at_any_cost ? 10 : 3.5;
    }
}

}  // namespace

std::optional<DrillStrike> choose_strike(const Situation& situation, const BallModel& model,
                                         std::span<const Player* const> players, const WantedStrike& wanted,
                                         Random& random) {
    const Field& field = situation.field;
    const Vec2 ball = situation.ball->position;
    std::optional<DrillStrike> best;
    double least_cost = 0;
    for (const Player* player : players) {
        // Beside a wall few lanes are clear, and the other kind of strike may be the only one.
        for (int attempt = 0, clear = 0; attempt < 3000 && clear < 120; ++attempt) {
            const bool as_wanted = attempt % 3 != 0;
            const double corner = field.robot_size / 2 + random.uniform(0.2, 0.6) * field.ball_radius;
            const double offset = std::copysign(wanted.corner == as_wanted ? corner : 0, random.within(1));
            const double speed =
                std::min(attempt % 2 == 0 ? wanted.speed : random.uniform(0.3, 1.2), 0.95 * player->limits.speed);
            const Angle heading = Angle::from_radians(random.within(pi));
            const Vec2 along = heading.direction();
            const Vec2 line = ball - left_of(along) * offset;
            const double braking = 0.02 * speed + speed * speed / (2 * player->limits.acceleration);
            const Segment lane{line - along * run_up_for(field, *player, speed),
                               line + along * (braking - field.robot_size / 2)};
            if (!is_clear_lane(situation, player->number, lane)) continue;
            ++clear;

            DrillStrike strike{player->number, {lane.from, heading}, speed, offset, ball, true};
            double cost = 8 * std::abs(speed - wanted.speed) + (as_wanted ? 0 : 4) +
                          2 * distance(player->pose.position, lane.from);
            add_cost_of_roll(situation, model, wanted, strike, cost);
            if (best && cost >= least_cost) continue;
            least_cost = cost;
            best = strike;
        }
    }
    return best;
}

double room_among_robots(const Situation& situation, int except, Vec2 point) {
    double room = 1e9;
    for (const Player& player : situation.players) {
        if (player.number != except) room = std::min(room, distance(player.pose.position, point));
    }
    for (const Opponent& opponent : situation.opponents) room = std::min(room, distance(opponent.position, point));
    return room;
}

bool is_clear_lane(const Situation& situation, int number, const Segment& lane) {
    const Field& field = situation.field;
    for (int step = 0; step <= 8; ++step) {
        const Vec2 point = lane.from + (lane.to - lane.from) * (step / 8.0);
        if (clamp_to_field(field, point, 0.8 * field.robot_size) != point ||
            room_among_robots(situation, number, point) < 1.6 * field.robot_size)
            return false;
    }
    return true;
}

}  // namespace mirobridge
