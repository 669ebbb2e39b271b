#include "sim/model_parts.hpp"

#include <fmt/core.h>

namespace mirobridge::sim {
namespace {

template <typename Model>
Parameter number_in(const Setup& setup, Model Setup::*model, double Model::*member, std::string name, double least,
                    double most, double spread) {
    // Contacts make the cost rough, so the slope is taken over a wide step.
    return {std::move(name),
            {setup.*model.*member, least, most, std::max(spread / 15, 0.005), true},
            spread,
            [=](Setup& copy, double value) { copy.*model.*member = value; }};
}

Parameter factor_on(RobotId robot, std::string name, double spread, void (*apply)(DriveModel&, double)) {
    return {std::move(name),
            {1, 1 / (1 + 5 * spread), 1 + 5 * spread, spread / 15, true},
            spread,
            [=](Setup& copy, double factor) { apply(copy.bodies[robot].model, factor); },
            robot};
}

template <double DriveModel::*member>
void scale_share(DriveModel& model, double factor) {
    model.*member = std::clamp(model.*member * factor, 0.1, 10.0);
}

/// Free driving shows effort less friction, which this keeps. A pushed wheel shows its friction alone.
void scale_friction(DriveModel& model, double factor) {
    constexpr double typical = 0.15;  // m/s, so that a friction of none can grow
    for (WheelModel* wheel : {&model.left, &model.right}) {
        const double before = wheel->friction;
        wheel->friction = std::clamp(before + (factor - 1) * std::max(before, typical), 0.0, 5.0);
        if (model.speed_loop) continue;
        for (SpeedCurve* curve : {&wheel->forward, &wheel->backward}) {
            for (double& effort : curve->efforts) {
                if (effort > 0) effort += (wheel->friction - before) * (effort < before ? effort / before : 1);
            }
        }
    }
}

std::vector<Parameter> push_parameters(const Setup& setup, const std::vector<RobotId>& robots) {
    const auto contacts = [&](double RobotContacts::*member, const char* key, double least, double most,
                              double spread) {
        return number_in(setup, &Setup::contacts, member, key, least, most, spread);
    };
    // A firmware's ramp keeps a robot from ever using its grip, so its calibration has only a lower bound for that.
    const bool is_ramped = std::ranges::any_of(robots, [&](RobotId id) {
        const DriveModel& model = setup.bodies[id].model;
        return model.speed_loop && model.speed_loop->ramp < model.grip;
    });
    const double spread_of_grip = is_ramped ? 0.3 : 0.06;
    std::vector<Parameter> all{contacts(&RobotContacts::bounce, "bounce", 0, 0.8, 0.2),
                               contacts(&RobotContacts::friction, "friction", 0, 1.5, 0.1),
                               contacts(&RobotContacts::wall_friction, "wall_friction", 0, 1.5, 0.2),
                               contacts(&RobotContacts::hold, "hold", 0.1, 10, 0.3),
                               contacts(&RobotContacts::side_hold, "side_hold", 0.1, 10, spread_of_grip),
                               contacts(&RobotContacts::traction, "traction", 0.1, 10, spread_of_grip)};
    for (const RobotId id : robots) {
        all.insert(all.end(), {factor_on(id, "mass", 0.1, scale_share<&DriveModel::relative_mass>),
                               factor_on(id, "friction", 0.4, scale_friction),
                               factor_on(id, "forward traction", 0.2, scale_share<&DriveModel::forward_traction>),
                               factor_on(id, "backward traction", 0.2, scale_share<&DriveModel::backward_traction>)});
    }
    return all;
}

void scale_speeds(WheelModel& wheel, double factor) {
    for (SpeedCurve* curve : {&wheel.forward, &wheel.backward}) {
        for (double& effort : curve->efforts) effort *= factor;
    }
    wheel.friction *= factor;
}

std::vector<Parameter> motor_parameters(RobotId robot) {
    std::vector<Parameter> all{
        factor_on(robot, "left speed", 0.2, [](DriveModel& model, double by) { scale_speeds(model.left, by); }),
        factor_on(robot, "right speed", 0.2, [](DriveModel& model, double by) { scale_speeds(model.right, by); }),
        factor_on(robot, "lag", 0.2,
                  [](DriveModel& model, double by) {
                      for (WheelModel* wheel : {&model.left, &model.right})
                          wheel->lag = std::clamp(wheel->lag * by, Seconds(0.004), Seconds(2));
                  }),
        factor_on(robot, "track", 0.03, [](DriveModel& model, double by) { model.track *= by; }),
        factor_on(robot, "grip", 0.15,
                  [](DriveModel& model, double by) { model.grip = std::clamp(model.grip * by, 0.5, 30.0); })};
    // In a game a robot keeps within its grip, so play can show only that there is less.
    all.back().unknown.most = 1;
    return all;
}

/// m/s² from rest, of robots that are all alike.
double pick_up_of(const Setup& setup) {
    const DriveModel& model = setup.bodies[RobotId{}].model;
    return model.speed_loop->stall_acceleration - model.skid_drag;
}

std::vector<Parameter> shared_drive_parameters(const Setup& setup) {
    const auto figure = [&](const char* key, double least, double most, double spread, auto in) {
        DriveModel model = setup.bodies[RobotId{}].model;
        return Parameter{key, {in(model), least, most, spread / 100}, spread, [in](Setup& copy, double value) {
                             for (const Team team : both_teams) {
                                 for (RobotId id{team, 0}; id.number < max_robots_per_team; ++id.number)
                                     in(copy.bodies[id].model) = value;
                             }
                         }};
    };
    return {figure("track", 0.02, 0.3, 0.01, std::mem_fn(&DriveModel::track)),
            figure("grip", 1, 15, 2, std::mem_fn(&DriveModel::grip)),
            figure("agility", 0.4, 4, 0.5, std::mem_fn(&DriveModel::agility)),
            figure("side_slip", 0, 0.1, 0.01, std::mem_fn(&DriveModel::side_slip)),
            figure("skid_drag", 0, 20, 2, std::mem_fn(&DriveModel::skid_drag)),
            figure("speed_loop.stall_acceleration", 2, 100, 2,
                   [](DriveModel& model) -> double& { return model.speed_loop->stall_acceleration; })};
}

std::string motor_difference(const DriveModel& before, const DriveModel& after) {
    constexpr double marked = 0.07;
    const double left = after.left.effort_at(1) / before.left.effort_at(1);
    const double right = after.right.effort_at(1) / before.right.effort_at(1);
    if (std::abs(left - right) > marked) {
        const bool is_left = std::abs(left - 1) > std::abs(right - 1);
        return fmt::format("its {} wheel runs at {:.0f} % of the model's speed", is_left ? "left" : "right",
                           100 * (is_left ? left : right));
    }
    if (std::abs((left + right) / 2 - 1) < marked) return {};
    return fmt::format("both wheels run at {:.0f} % of the model's speed", 50 * (left + right));
}

}  // namespace

std::string ModelPart::name() const {
    constexpr std::array names{"the motors of ", "the floor", "the walls", "the strikes", "the pushes", "the robots"};
    return names.at(static_cast<std::size_t>(kind)) + (kind == Kind::motors ? mirobridge::name(robots.front()) : "");
}

std::string ModelPart::evidence(std::size_t count) const {
    constexpr std::array words{"free drive", "free roll", "rebound", "strike", "push", "free drive"};
    const char* plural = kind == Kind::pushes ? "es" : "s";
    return fmt::format("{} {}{}", count, words.at(static_cast<std::size_t>(kind)), count == 1 ? "" : plural);
}

bool ModelPart::is_tested_by(const Episode& episode) const {
    switch (kind) {
        case Kind::motors: return episode.kind <= Episode::Kind::turning && episode.robots == robots;
        case Kind::floor: return episode.kind == Episode::Kind::rolling;
        case Kind::walls: return episode.kind == Episode::Kind::rebound;
        case Kind::strikes: return episode.kind == Episode::Kind::strike;
        case Kind::pushes: return episode.kind == Episode::Kind::pushing;
        case Kind::robots: return episode.kind <= Episode::Kind::turning;
    }
    return false;
}

bool ModelPart::bears_on(const Episode& episode) const {
    return kind == Kind::pushes && episode.kind <= Episode::Kind::turning &&
           std::ranges::count(robots, episode.robots.front()) > 0;
}

std::size_t ModelPart::least_episodes() const {
    constexpr std::array<std::size_t, 6> counts{12, 2, 2, 6, 3, 12};
    return counts.at(static_cast<std::size_t>(kind));
}

std::vector<Parameter> ModelPart::parameters(const Setup& setup) const {
    const auto ball = [&](double BallModel::*member, const char* key, double least, double most, double spread) {
        return number_in(setup, &Setup::ball, member, key, least, most, spread);
    };
    switch (kind) {
        case Kind::motors: return motor_parameters(robots.front());
        case Kind::floor:
            return {ball(&BallModel::deceleration, "deceleration", 0.002, 5, 0.4),
                    ball(&BallModel::drag, "drag", 0, 5, 0.05)};
        case Kind::walls:
            return {ball(&BallModel::wall_bounce, "wall_bounce", 0, 1, 0.2),
                    ball(&BallModel::wall_friction, "wall_friction", 0, 1, 0.08)};
        case Kind::strikes:
            return {ball(&BallModel::robot_bounce, "robot_bounce", 0, 1, 0.25),
                    ball(&BallModel::friction, "friction", 0.03, 2, 0.1),
                    ball(&BallModel::robot_friction, "robot_friction", 0, 0.6, 0.15),
                    ball(&BallModel::robot_mass, "robot_mass", 0.08, 5, 0.3),
                    ball(&BallModel::twist_loss, "twist_loss", 0, 20, 1.5)};
        case Kind::pushes: return push_parameters(setup, robots);
        case Kind::robots: return shared_drive_parameters(setup);
    }
    return {};
}

std::string ModelPart::difference(const Setup& before, const Setup& after) const {
    const auto differs = [](const char* text, double then, double now, double marked) {
        return std::abs(now - then) > marked ? fmt::format(fmt::runtime(text), now, then) : "";
    };
    const auto slowing = [](const BallModel& ball) { return ball.deceleration + ball.drag * 0.4; };
    switch (kind) {
        case Kind::motors:
            return motor_difference(before.bodies[robots.front()].model, after.bodies[robots.front()].model);
        case Kind::floor:
            return differs("the ball slows by {:.2f} m/s², and in the model by {:.2f}", slowing(before.ball),
                           slowing(after.ball), 0.12 * slowing(before.ball));
        case Kind::walls:
            return differs("the ball keeps {:.0f} % of its speed, and in the model {:.0f} %",
                           100 * before.ball.wall_bounce, 100 * after.ball.wall_bounce, 4);
        case Kind::strikes:
            return differs("a struck ball rolls on at {:.0f} % of the robot's speed, and in the model at {:.0f} %",
                           100 * strike_gain(before.ball), 100 * strike_gain(after.ball), 6);
        case Kind::pushes:
            return differs("a robot's friction on a wall is {:.2f}, and in the model {:.2f}",
                           before.contacts.wall_friction, after.contacts.wall_friction, 0.3);
        case Kind::robots:
            return differs("they speed up by {:.2f} m/s², and in the model by {:.2f}", pick_up_of(before),
                           pick_up_of(after), 0.1 * pick_up_of(before));
    }
    return {};
}

}  // namespace mirobridge::sim
