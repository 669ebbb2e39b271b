#include "tools/testbed/twin/emulated_lab.hpp"

#include <numeric>

#include "core/error.hpp"
#include "core/referee/kick_off.hpp"
#include "sim/sensors.hpp"

namespace mirobridge::twin {

int address_of(const LabSettings& settings, int body) {
    std::vector<int> addresses(max_robots_per_team);
    std::iota(addresses.begin(), addresses.end(), 0);
    Random random(settings.seed, 21);
    for (auto left = static_cast<std::size_t>(settings.field.robots_per_team); settings.miswired && left > 1; --left) {
        std::swap(addresses[left - 1], addresses[random.bits() % left]);
    }
    return addresses.at(body);
}

Secrets draw_secrets(std::uint64_t seed) {
    Random random(seed, 20);
    return {Seconds(random.uniform(0.03, 0.12)), 0.05, {random.uniform(0.12, 0.45), random.uniform(0.45, 0.75)}};
}

EmulatedLab::EmulatedLab(LabSettings settings, const std::vector<vision::TopDesign>& tops)
    : settings_(std::move(settings)),
      secrets_(draw_secrets(settings_.seed)),
      radio_(settings_.seed, 22),
      hand_(settings_.seed, 23),
      echoes_(settings_.seed, 24),
      physics_(settings_.field, secrets_.ball, settings_.scene.get()) {
    if (settings_.scene) {
        for (const SceneRobot& robot : settings_.scene->robots) {
            const int number = robot.id.number;
            const bool own = robot.id.team == settings_.team;
            add_robot(robot.id, own ? number : max_robots_per_team + number,
                      own ? address_of(settings_, number) : number, tops);
        }
        if (settings_.scene->ball) put_ball(settings_.scene->ball->position);
        return;
    }
    const int team_size = settings_.field.robots_per_team;
    for (int number = 0; settings_.roster.empty() && number < team_size; ++number) {
        add_robot({settings_.team, number}, number, address_of(settings_, number), tops);
    }
    for (const auto& [number, body] : settings_.roster)
        add_robot({settings_.team, number}, body, address_of(settings_, body), tops);
    for (int number = 0; settings_.opponents && number < team_size; ++number) {
        add_robot({other(settings_.team), number}, max_robots_per_team + number, number, tops);
    }
}

void EmulatedLab::add_robot(RobotId id, int body, int address, const std::vector<vision::TopDesign>& tops) {
    const auto top = std::ranges::find(tops, id, &vision::TopDesign::id);
    if (top == tops.end()) throw Error("the twin has no top for " + name(id) + "; use a lower number");
    const bool own = id.team == settings_.team;
    const SceneRobot* listed = settings_.scene ? settings_.scene->find(id) : nullptr;
    BodyDesign design = listed != nullptr && listed->kind == RobotKind::mbot
                            ? draw_mbot_body(settings_.seed, body)
                            : draw_body(settings_.seed, body, own && settings_.miswired);
    if (own) {
        design.left.constant /= settings_.left_motors;
        design.left.resistance /= settings_.left_motors * settings_.left_motors;
        design.volts *= settings_.battery;
    }
    robots_.push_back({id, address, Body(design), *top});
    const Pose pose = kick_off_pose(settings_.field, id.number, false);
    physics_.add_robot({listed != nullptr ? listed->start : own ? pose : turned_about_centre(pose)}, false, listed);
}

Readings EmulatedLab::sense(Team team, int address) {
    for (std::size_t i = 0; settings_.scene && i < robots_.size(); ++i) {
        if (robots_[i].id.team != team || robots_[i].address != address) continue;
        Readings readings = sim::read_sensors(physics_, i, *settings_.scene->find(robots_[i].id), *settings_.scene);
        sim::blur(readings, echoes_);
        return readings;
    }
    return {};
}

void EmulatedLab::hear(Team team, int address, Throttle duty, Seconds time) {
    for (Robot& robot : robots_) {
        if (robot.radio != team || robot.address != address || radio_.chance(secrets_.loss)) continue;
        robot.duties.forget_before(time_);
        robot.duties.add(time + secrets_.delay, duty);
    }
}

void EmulatedLab::advance(Seconds duration) {
    const int steps = static_cast<int>(std::ceil(duration / longest_drive_step));
    for (int step = 0; step < steps; ++step) {
        const Seconds until = time_ + duration / steps;
        for (std::size_t i = 0; i < robots_.size(); ++i) {
            Motion motion = physics_.motion(i);
            robots_[i].duties.for_each_step(time_, until, [&](Throttle duty, Seconds part) {
                motion = robots_[i].body.driven(motion, duty, part);
            });
            physics_.aim(i, motion);
        }
        physics_.step(until - time_);
        time_ = until;
        tend_ball();
    }
}

void EmulatedLab::tend_ball() {
    const Field& field = settings_.field;
    const BallState ball = physics_.ball().state();
    if (settings_.ball == BallUse::absent) {
        physics_.ball().place({{field.half_length() + field.goal.depth, 0}});
        return;
    }
    const bool in_goal = std::abs(ball.position.x) > field.half_length() + field.ball_radius;
    const bool rolled = settings_.ball == BallUse::rolled;
    if (!in_goal && distance(ball.position, ball_rest_) > (rolled ? 0.002 : 0.06)) {
        ball_rest_ = ball.position;
        ball_busy_at_ = time_;
    }
    const Seconds patience{rolled ? 0.7 : in_goal ? 2.5 : 12};
    if (time_ - ball_busy_at_ < patience) return;

    BallState next;
    if (rolled) {
        const double wall = hand_.chance(0.5) ? 90 : -90;
        next = {{hand_.within(0.1), hand_.within(0.2)},
                Angle::from_degrees(wall + hand_.within(25)).direction() * hand_.uniform(0.9, 1.5)};
    }
    put_ball(next.position, next.velocity);
}

void EmulatedLab::put_ball(Vec2 place, Vec2 velocity) {
    ball_rest_ = free_place_near(place);
    ball_busy_at_ = time_;
    physics_.ball().place({ball_rest_, velocity});
}

void EmulatedLab::put_robot(RobotId id, const Pose& pose) {
    const auto robot = std::ranges::find(robots_, id, &Robot::id);
    const Vec2 place = clamp_to_field(settings_.field, pose.position, settings_.field.robot_size / 2);
    if (robot != robots_.end())
        physics_.place(static_cast<std::size_t>(robot - robots_.begin()), {{place, pose.heading}});
}

EmulatedLab::Robot& EmulatedLab::robot_with(RobotId id) {
    const auto robot = std::ranges::find(robots_, id, &Robot::id);
    if (robot == robots_.end()) throw Error("the twin has no " + name(id));
    return *robot;
}

void EmulatedLab::rewire(RobotId id, Rewiring change) {
    robot_with(id).body.rewire(change);
}

void EmulatedLab::exchange_radios(RobotId one, RobotId another) {
    std::swap(robot_with(one).address, robot_with(another).address);
    std::swap(robot_with(one).radio, robot_with(another).radio);
}

void EmulatedLab::change_batteries() {
    for (Robot& robot : robots_) robot.body.change_battery();
}

Vec2 EmulatedLab::free_place_near(Vec2 place) const {
    for (int attempt = 0;; ++attempt) {
        const Vec2 candidate = place + Angle::from_radians(attempt).direction() * (0.004 * attempt);
        bool free = true;
        for (std::size_t i = 0; i < robots_.size(); ++i) {
            free &= distance(physics_.motion(i).pose.position, candidate) > 1.1 * settings_.field.robot_size;
        }
        if (free) return candidate;
    }
}

World EmulatedLab::truth() const {
    World world{.time = time_};
    if (settings_.ball != BallUse::absent) world.ball = physics_.ball().state();
    for (std::size_t i = 0; i < robots_.size(); ++i) {
        Motion axle = physics_.motion(i);
        const Vec2 arm = axle.pose.heading.direction() * robots_[i].body.design().axle;
        axle.pose.position += arm;
        axle.velocity += left_of(arm) * axle.spin;
        world.robots.push_back({axle, robots_[i].id});
    }
    return world;
}

std::vector<Figure> EmulatedLab::figures() const {
    std::vector<Figure> figures;
    for (std::size_t i = 0; i < robots_.size(); ++i) {
        Motion top = physics_.motion(i);
        const Pose& glued = robots_[i].body.design().top;
        top.pose = {top.pose.to_field(glued.position), top.pose.heading + glued.heading};
        figures.push_back({top, &robots_[i].top});
    }
    const BallState& ball = physics_.ball().state();
    if (settings_.ball != BallUse::absent) figures.push_back({{{ball.position}, ball.velocity}});
    return figures;
}

}  // namespace mirobridge::twin
