#include "core/strategy/analysis/passing.hpp"

#include "core/strategy/analysis/interception.hpp"
#include "core/strategy/analysis/robot_prediction.hpp"
#include "core/strategy/analysis/shooting.hpp"

namespace mirobridge {
namespace {

constexpr double shot_speed = 1.3;       ///< m/s, of a strike with a short run-up
constexpr double slowest_arrival = 0.3;  ///< m/s
constexpr Seconds opponents_reaction{0.15};
constexpr Seconds longest_unseen{0.25};

/// A ball on its way from the passer to the point.
struct Flight {
    Vec2 from;
    Vec2 along;
    double range;
    double speed;
    double deceleration;

    double arrival_speed() const { return std::sqrt(std::max(0.0, speed * speed - 2 * deceleration * range)); }
    Seconds time() const { return Seconds(2 * range / (speed + arrival_speed())); }
    Vec2 at(Seconds time) const { return from + along * ((speed - deceleration * time.count() / 2) * time.count()); }
};

double either(double a, double b) {
    return 1 - (1 - a) * (1 - b);
}

/// The rules keep their field players out of their goal area, and a keeper stays on its line.
bool is_shielded(const Field& field, Vec2 point) {
    return in_goal_area(field, Side::right, point);
}

double crowd_risk(const Situation& situation, Vec2 point, int passer, int receiver) {
    const double near = 3 * situation.field.robot_size;
    double risk = 0;
    const auto count = [&](Vec2 robot, double weight) {
        risk = either(risk, weight * std::max(0.0, 1 - distance(robot, point) / near));
    };
    for (const Opponent& opponent : situation.opponents) count(opponent.position, 0.6);
    for (const Player& mate : situation.players) {
        if (mate.number != passer && mate.number != receiver) count(mate.pose.position, 0.3);
    }
    return risk;
}

double cone_risk(const Situation& situation, const Flight& flight) {
    constexpr double spread = 0.08;  // rad
    double risk = 0;
    for (const Opponent& opponent : situation.opponents) {
        const Vec2 offset = opponent.position - flight.from;
        const double ahead = dot(offset, flight.along);
        if (ahead < 0 || ahead > flight.range) continue;
        const double edge = touching_distance(situation.field) + spread * ahead;
        risk = either(risk, std::clamp(1.5 - std::abs(cross(flight.along, offset)) / edge, 0.0, 1.0));
    }
    return risk;
}

/// Steps the ball along its way, and asks at each step whether an opponent can be there.
double interception_risk(const Situation& situation, const Flight& flight) {
    constexpr Seconds step{0.08};
    const double reach = touching_distance(situation.field);
    const Seconds end = flight.time();
    const Segment way{flight.from, flight.from + flight.along * flight.range};
    Seconds least_margin{1};
    for (const Opponent& opponent : situation.opponents) {
        if (distance(nearest_point(way, opponent.position), opponent.position) > reach + Limits{}.speed * end.count())
            continue;
        const Runner runner = as_runner(opponent);
        for (Seconds time = step; time < end; time += step) {
            if (is_shielded(situation.field, flight.at(time))) break;
            least_margin =
                std::min(least_margin, opponents_reaction + time_to_reach(runner, flight.at(time), reach) - time);
        }
    }
    // Not every opponent that could cut a pass tries to.
    return 0.6 * soft_step(-least_margin.count(), 0.1);
}

double race_risk(const Situation& situation, Vec2 point, Seconds received) {
    if (is_shielded(situation.field, point)) return 0;
    Seconds soonest{1e3};
    for (const Opponent& opponent : situation.opponents) {
        if (distance(opponent.position, point) > Limits{}.speed * (received.count() + 0.3)) continue;
        soonest = std::min(soonest, opponents_reaction +
                                        time_to_reach(as_runner(opponent), point, touching_distance(situation.field)));
    }
    return 0.5 * soft_step((received - soonest).count(), 0.12);
}

double marked_risk(const Situation& situation, Vec2 receiver) {
    double nearest = 1e3;
    for (const Opponent& opponent : situation.opponents) {
        nearest = std::min(
            nearest, distance(at_constant_velocity(opponent.position, opponent.velocity, Seconds(0.2)), receiver));
    }
    return 0.4 * std::max(0.0, 1 - nearest / (2.5 * situation.field.robot_size));
}

double wall_risk(const Field& field, Vec2 point) {
    if (std::abs(point.y) < field.goal.width / 2) return 0;
    return 0.7 * std::max(0.0, 1 - distance_to_edge(field, point) / (2.5 * field.robot_size));
}

/// A ball that runs across the receiver's line to the goal, or away along it, is harder to strike than one that comes
/// toward it.
double speed_risk(const Field& field, const Flight& flight, Vec2 point) {
    const Vec2 to_goal = unit(Vec2{field.half_length(), 0} - point);
    const double awkward =
        0.5 * std::abs(cross(flight.along, to_goal)) + 0.5 * std::max(0.0, dot(flight.along, to_goal));
    return std::min(0.9, 0.35 * awkward * flight.arrival_speed() * flight.arrival_speed());
}

/// What the receiver could make of the ball by passing it on.
double next_pass_value(const Situation& situation, Vec2 point, int receiver, const PassSettings& settings) {
    const Vec2 goal{situation.field.half_length(), 0};
    const Player* foremost = nullptr;
    for (const Player& mate : situation.players) {
        const Vec2 at = mate.pose.position;
        if (mate.number == receiver || distance(at, point) > settings.longest ||
            distance(at, goal) > distance(point, goal))
            continue;
        if (foremost == nullptr || distance(at, goal) < distance(foremost->pose.position, goal)) foremost = &mate;
    }
    if (foremost == nullptr) return 0;
    const Vec2 next = foremost->pose.position;
    return chance_to_get_through(situation, point, next, shot_speed) * place_value(situation.field, next, settings);
}

struct Receiver {
    const Player* player = nullptr;
    Seconds ready_in = Seconds::max();
};

Receiver soonest_receiver(const Situation& situation, const PassStart& start, Vec2 place) {
    Receiver soonest;
    for (const Player& mate : situation.players) {
        if (&mate == start.passer || mate.number == start.keeper || mate.unseen_for >= longest_unseen) continue;
        if (Seconds(distance(mate.pose.position, place) / mate.limits.speed) > soonest.ready_in) continue;
        constexpr Seconds run_up{0.3};
        const Seconds time = time_to_reach(as_runner(mate), place, situation.field.robot_size) + run_up;
        if (time < soonest.ready_in) soonest = {&mate, time};
    }
    return soonest;
}

}  // namespace

double PassRisks::total() const {
    double risk = 0;
    for (const double part : {crowd, cone, interception, race, speed, marked, wall, distance, sight, battery})
        risk = either(risk, part);
    return risk;
}

double place_value(const Field& field, Vec2 point, const PassSettings& settings) {
    const double nearness = std::max(0.0, 1 - distance(point, {field.half_length(), 0}) / field.length);
    // By the time that the ball is there, a keeper stands in the way. It is beaten only by a shot too quick to answer.
    const Vec2 to_goal = Vec2{field.half_length(), 0} - point;
    const double keeper_beaten =
        0.9 * soft_step(settings.best_range - length(to_goal), 0.1) * std::max(0.0, unit(to_goal).x);
    return either(settings.ground_value * nearness * nearness, keeper_beaten);
}

Vec2 receiving_place(const Field& field, Vec2 point, const PassSettings& settings) {
    return point - unit(Vec2{field.half_length(), 0} - point) * settings.run_up;
}

std::optional<Pass> judge_pass(const Situation& situation, const PassStart& start, Vec2 point,
                               const PassSettings& settings) {
    const Field& field = situation.field;
    const double range = distance(start.ball, point);
    if (range < settings.shortest || range > settings.longest ||
        in_either_area(field, Side::left, point, field.robot_size))
        return std::nullopt;
    // The passer has to get behind the ball.
    if (distance_to_edge(field, start.ball - (point - start.ball) * (1.5 * field.robot_size / range)) <
        field.robot_size / 2)
        return std::nullopt;
    const Vec2 place = receiving_place(field, point, settings);
    const Receiver receiver = soonest_receiver(situation, start, place);
    if (receiver.player == nullptr) return std::nullopt;

    // As fast as the receiver likes it, unless the passer cannot hit so hard or the receiver needs more time.
    const double deceleration = situation.ball_model.deceleration;
    const double needed = std::max((receiver.ready_in - start.in).count(), 1e-3);
    const double speed = std::min(
        {std::sqrt(settings.arrival_speed * settings.arrival_speed + 2 * deceleration * range),
         strike_gain(situation.ball_model) * start.passer->limits.speed, range / needed + deceleration * needed / 2});
    const Flight flight{start.ball, (point - start.ball) / range, range, speed, deceleration};
    if (flight.arrival_speed() < slowest_arrival || speed < deceleration * needed) return std::nullopt;

    const Player& mate = *receiver.player;
    const Seconds unseen = std::max(mate.unseen_for, situation.ball ? situation.ball->unseen_for : Seconds(0));
    const PassRisks risks{.crowd = crowd_risk(situation, point, start.passer->number, mate.number),
                          .cone = cone_risk(situation, flight),
                          .interception = interception_risk(situation, flight),
                          .race = race_risk(situation, point, flight.time()),
                          .speed = speed_risk(field, flight, point),
                          .marked = marked_risk(situation, place),
                          .wall = wall_risk(field, point),
                          .distance = 0.25 * range / settings.longest,
                          .sight = std::min(1.0, unseen / longest_unseen),
                          .battery = std::clamp(1.5 * (1 - mate.strength), 0.0, 1.0)};
    const double reward = either(place_value(situation.field, point, settings),
                                 settings.next_pass * next_pass_value(situation, point, mate.number, settings));
    const double swing = (Angle::of(flight.along) - Angle::of(start.ball - start.passer->pose.position)).size();
    const double exposure = std::max(0.0, 0.5 - std::min(point.x, start.ball.x) / field.length);
    const double cost = settings.swing_cost * swing + settings.loss_cost * exposure * exposure * risks.total();
    return Pass{point, mate.number, speed, flight.arrival_speed(), reward, risks, cost};
}

}  // namespace mirobridge
