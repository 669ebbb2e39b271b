#include "tools/testbed/twin/emulated_lab.hpp"

#include "core/error.hpp"
#include "core/referee/kick_off.hpp"

namespace mirobridge::twin {
namespace {

/// Before the person steps in for a robot that has fallen, or a ball that has left the field.
constexpr Seconds time_to_rescue{1.5};

Motion moved_on(Motion motion, Seconds time) {
    motion.pose = {motion.pose.position + motion.velocity * time.count(),
                   motion.pose.heading + Angle::from_radians(motion.spin * time.count())};
    return motion;
}

}  // namespace

EmulatedLab::EmulatedLab(LabSettings settings, const std::vector<vision::TopDesign>& tops)
    : settings_(std::move(settings)),
      secrets_(draw_secrets(settings_)),
      hand_(settings_.seed, 23),
      echoes_(settings_.seed, 24),
      world_(settings_.field, settings_.scene.get(), secrets_) {
    const Scene* scene = settings_.scene.get();
    if (scene != nullptr) {
        for (const SceneRobot& robot : scene->robots) {
            const int number = robot.id.number;
            const bool own = robot.id.team == settings_.team;
            add_robot(robot.id, own ? number : max_robots_per_team + number,
                      own ? address_of(settings_, number) : number, tops);
        }
    } else {
        const int team_size = settings_.field.robots_per_team;
        for (int number = 0; settings_.roster.empty() && number < team_size; ++number)
            add_robot({settings_.team, number}, number, address_of(settings_, number), tops);
        for (const auto& [number, body] : settings_.roster)
            add_robot({settings_.team, number}, body, address_of(settings_, body), tops);
        for (int number = 0; settings_.opponents && number < team_size; ++number)
            add_robot({other(settings_.team), number}, max_robots_per_team + number, number, tops);
    }
    if (settings_.weak_motor) robot_with({settings_.team, settings_.weak_motor->number});
    for (Robot& robot : robots_) {
        const Pose pose =
            scene != nullptr ? scene->find(robot.id)->start : kick_off_pose(settings_.field, robot.id.number, false);
        world_.add_robot(robot.body,
                         scene != nullptr || robot.id.team == settings_.team ? pose : turned_about_centre(pose));
    }
    // The robots sink into their tyres before the first picture.
    for (Seconds settling{}; settling < Seconds(0.4);) settling += world_.step(RigidWorld::longest_step);
    recent_.push_back(snapshot());
    put_ball(scene != nullptr && scene->ball ? scene->ball->position : Vec2{});
}

void EmulatedLab::add_robot(RobotId id, int body, int address, const std::vector<vision::TopDesign>& tops) {
    const auto top = std::ranges::find(tops, id, &vision::TopDesign::id);
    if (top == tops.end()) throw Error("the twin has no top for " + name(id) + "; use a lower number");
    const bool own = id.team == settings_.team;
    const SceneRobot* listed = settings_.scene ? settings_.scene->find(id) : nullptr;
    const Vec2 size = listed != nullptr ? listed->size : Vec2{1, 1} * settings_.field.robot_size;
    BodyDesign design = listed != nullptr && listed->kind == RobotKind::mbot
                            ? draw_mbot_body(settings_.seed, body, size)
                            : draw_body(settings_.seed, body, settings_.robots, size, own && settings_.miswired);
    if (own) {
        design.left.weaken(settings_.left_motors);
        design.volts *= settings_.battery;
        if (const std::optional<WeakMotor>& weak = settings_.weak_motor; weak && weak->number == id.number)
            (weak->left ? design.left : design.right).weaken(weak->share);
    }
    const Random air(settings_.seed, 200 + static_cast<std::uint64_t>(body));
    robots_.push_back({id, address, Body(design), *top, AirLink(secrets_, air)});
}

Readings EmulatedLab::sense(Team team, int address) {
    constexpr int rays_a_side = 4;
    constexpr double range_noise = 0.003;  // m
    const auto robot = std::ranges::find_if(
        robots_, [&](const Robot& candidate) { return candidate.id.team == team && candidate.address == address; });
    if (!settings_.scene || robot == robots_.end()) return {};
    const auto index = static_cast<std::size_t>(robot - robots_.begin());
    const SceneRobot& design = *settings_.scene->find(robot->id);
    const Pose pose = world_.stance(index).axle.pose;
    Readings readings;
    if (const std::optional<RangeFinder>& finder = design.range_finder) {
        double range = finder->furthest;
        for (int ray = -rays_a_side; ray <= rays_a_side; ++ray) {
            const Angle bearing = pose.heading + Angle::from_radians(finder->half_cone * ray / rays_a_side);
            range =
                world_.range(index, {pose.to_field({finder->ahead - robot->body.design().axle, 0}), bearing}, range);
            range = std::max(range, finder->nearest);
        }
        readings.range = range + echoes_.normal(range_noise);
    }
    if (const std::optional<LineFollower>& eyes = design.line_follower) {
        const auto sees_line = [&](double left) {
            return nearest_line(*settings_.scene, pose.to_field({eyes->ahead, left})).gap <= 0;
        };
        readings.line = {sees_line(eyes->apart / 2), sees_line(-eyes->apart / 2)};
    }
    return readings;
}

void EmulatedLab::hear(Team team, int address, Throttle command, Seconds time) {
    for (Robot& robot : robots_) {
        if (robot.radio == team && robot.address == address) robot.link.send(command, time);
    }
}

void EmulatedLab::advance(Seconds duration) {
    time_ += duration;
    run_bodies_until(time_ + secrets_.readout / 2);
    while (recent_.size() > 1 && recent_[1].time <= time_ - secrets_.readout / 2) recent_.pop_front();
    tend_robots();
    tend_ball();
}

void EmulatedLab::run_bodies_until(Seconds end) {
    while (end - bodies_time_ > Seconds(1e-7)) {
        const Seconds step = (end - bodies_time_) / std::ceil((end - bodies_time_) / RigidWorld::longest_step);
        for (Robot& robot : robots_) {
            if (const auto command = robot.link.receive(bodies_time_ + step / 2)) robot.body.obey(*command);
        }
        bodies_time_ += world_.step(step);
        if (secrets_.readout > Seconds(0)) recent_.push_back(snapshot());
    }
    bodies_time_ = end;
    recent_.push_back(snapshot());
}

EmulatedLab::Snapshot EmulatedLab::snapshot() const {
    Snapshot now{bodies_time_, {}, world_.ball()};
    now.robots.reserve(robots_.size());
    for (std::size_t i = 0; i < robots_.size(); ++i) now.robots.push_back(world_.stance(i));
    return now;
}

EmulatedLab::Snapshot EmulatedLab::snapshot_at(Seconds time) const {
    // In a step, a body moves at the velocity with which it ends the step.
    const auto next = std::ranges::lower_bound(recent_, time, {}, &Snapshot::time);
    Snapshot then = next == recent_.end() ? recent_.back() : *next;
    for (Stance& robot : then.robots) {
        robot.axle = moved_on(robot.axle, time - then.time);
        robot.top = moved_on(robot.top, time - then.time);
    }
    if (then.ball) then.ball->position += then.ball->velocity * (time - then.time).count();
    return then;
}

void EmulatedLab::tend_robots() {
    const Field& field = settings_.field;
    for (std::size_t i = 0; i < robots_.size(); ++i) {
        const Stance stance = recent_.back().robots[i];
        const Pose& pose = stance.axle.pose;
        if (stance.on_wheels && is_within_walls(field, pose.position, 0)) robots_[i].upright_at = time_;
        if (time_ - robots_[i].upright_at < time_to_rescue) continue;
        const double room = length(robots_[i].body.design().size);
        stand_robot(i, {free_place_near(clamp_to_field(field, pose.position, room / 2), room, i), pose.heading});
        ++rescues_;
    }
}

void EmulatedLab::tend_ball() {
    const Field& field = settings_.field;
    if (!recent_.back().ball) return;
    const BallState ball = *recent_.back().ball;
    if (ball.height < field.ball_radius && is_within_walls(field, ball.position, 0)) ball_on_field_at_ = time_;
    if (time_ - ball_on_field_at_ >= time_to_rescue) {
        ++rescues_;
        return put_ball(clamp_to_field(field, ball.position, field.robot_size));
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
    set_ball_down(free_place_near(place, 1.1 * settings_.field.robot_size), velocity);
}

bool EmulatedLab::put_ball_exactly(Vec2 mark) {
    for (std::size_t i = 0; i < robots_.size(); ++i) {
        const Motion top = world_.stance(i).top;
        const Vec2 size = robots_[i].body.design().size;
        if (clearance_from(box(top.pose, size), mark).distance > settings_.field.ball_radius) continue;
        if (length(top.velocity) > 0.01 || std::abs(top.spin) > 0.1) return false;
        const double room = length(size);
        const Vec2 aside = mark + Vec2{0, std::copysign(2 * room, -mark.y)};
        stand_robot(i, {free_place_near(aside, room, i), top.pose.heading});
    }
    set_ball_down(mark, {});
    return true;
}

void EmulatedLab::set_ball_down(Vec2 place, Vec2 velocity) {
    if (settings_.ball == BallUse::absent) return;
    ball_rest_ = place;
    ball_busy_at_ = ball_on_field_at_ = time_;
    world_.place_ball(ball_rest_, velocity);
    for (Snapshot& moment : recent_) {
        moment.ball = world_.ball();
        moment.ball->position -= velocity * (bodies_time_ - moment.time).count();
    }
}

void EmulatedLab::put_robot(RobotId id, const Pose& pose) {
    const auto robot = std::ranges::find(robots_, id, &Robot::id);
    const Vec2 place = clamp_to_field(settings_.field, pose.position, settings_.field.robot_size / 2);
    if (robot != robots_.end()) stand_robot(static_cast<std::size_t>(robot - robots_.begin()), {place, pose.heading});
}

void EmulatedLab::stand_robot(std::size_t robot, const Pose& pose) {
    world_.place_robot(robot, pose);
    robots_[robot].upright_at = time_;
    for (Snapshot& moment : recent_) moment.robots[robot] = world_.stance(robot);
    const std::optional<BallState> ball = world_.ball();
    if (ball && distance(ball->position, pose.position) < length(robots_[robot].body.design().size) / 2)
        put_ball(ball->position);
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

Vec2 EmulatedLab::free_place_near(Vec2 place, double room, std::optional<std::size_t> except) const {
    constexpr int most_attempts = 500;
    for (int attempt = 0; attempt < most_attempts; ++attempt) {
        const Vec2 candidate = place + Angle::from_radians(attempt).direction() * (0.004 * attempt);
        bool free = attempt == 0 || clamp_to_field(settings_.field, candidate, room / 2) == candidate;
        for (std::size_t i = 0; i < robots_.size(); ++i)
            free &= i == except || distance(world_.stance(i).top.pose.position, candidate) > room;
        if (free) return candidate;
    }
    return place;
}

World EmulatedLab::truth() const {
    const Snapshot now = snapshot_at(time_);
    World world{.time = time_, .ball = now.ball};
    for (std::size_t i = 0; i < robots_.size(); ++i) world.robots.push_back({now.robots[i].axle, robots_[i].id});
    return world;
}

std::vector<Figure> EmulatedLab::figures(const Lens& lens) const {
    const Snapshot middle = snapshot_at(time_);
    std::optional<Snapshot> other_row;
    const auto as_seen = [&](Vec2 point, double height) -> const Snapshot& {
        if (secrets_.readout == Seconds(0)) return middle;
        const double row = std::clamp(lens.pixel_of(point, height).y / (lens.height - 1), 0.0, 1.0);
        return other_row.emplace(snapshot_at(time_ + secrets_.readout * (row - 0.5)));
    };
    std::vector<Figure> figures;
    for (std::size_t i = 0; i < robots_.size(); ++i) {
        Motion top = as_seen(middle.robots[i].top.pose.position, settings_.field.robot_height).robots[i].top;
        const Pose& glued = robots_[i].body.design().top;
        top.pose = {top.pose.to_field(glued.position), top.pose.heading + glued.heading};
        figures.push_back({top, &robots_[i].top});
    }
    if (!middle.ball) return figures;
    const double radius = settings_.field.ball_radius;
    const BallState ball = *as_seen(middle.ball->position, radius).ball;
    const double parallax = ball.height / (lens.elevation - radius - ball.height);
    figures.push_back({{{ball.position + (ball.position - lens.position) * parallax}, ball.velocity}});
    return figures;
}

}  // namespace mirobridge::twin
