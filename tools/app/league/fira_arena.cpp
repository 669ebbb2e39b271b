#include "tools/app/league/fira_arena.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "fira.pb.h"
#include "tools/app/league/protobuf_bytes.hpp"
#include "tools/app/league/service.hpp"
#include "tools/os/clock.hpp"

namespace mirobridge::league {
namespace {

constexpr Seconds frame_patience{0.12};
constexpr Seconds gone_after{10};
/// FIRASim takes one more step before its motors get a command.
constexpr Seconds its_delay{0.016};
constexpr int most_stale_frames = 10;

constexpr double arrived = 0.05;    ///< m from its place, in a frame that is from after the placing
constexpr double in_place = 0.005;  ///< m

bool shows(const Observation& observation, const World& placed, double near) {
    if (placed.ball && observation.ball && distance(*observation.ball, placed.ball->position) > near) return false;
    return std::ranges::all_of(observation.robots, [&](const SeenRobot& seen) {
        const RobotState* robot = placed.find(seen.id);
        return robot == nullptr || distance(robot->pose.position, seen.pose.position) <= near;
    });
}

}  // namespace

FiraArena::FiraArena(const Setup& setup, const config::FiraSettings& settings, Reach reach, bool has_outside_referee)
    : setup_(setup),
      wheel_radius_(settings.wheel_radius),
      has_outside_referee_(has_outside_referee),
      blue_side_(setup.blue_side),
      vision_(settings.vision, reach, "FIRASim frames", "network.firasim.vision", drops_),
      commands_(settings.commands, reach) {
    if (!await_frame(gone_after)) {
        throw Error(fmt::format("{}: none came in {:g} s; {}", vision_.place(), gone_after.count(),
                                multicast_trouble({settings.vision})
                                    .value_or("start FIRASim, or check network.firasim.vision and network.reach")));
    }
    if (its_size_ != Vec2{} && !(distance(its_size_, {setup.field.length, setup.field.width}) < 0.05)) {
        throw Error(fmt::format("FIRASim's field is {:g} by {:g} m, and {} is not; change one of them", its_size_.x,
                                its_size_.y, setup.field.name));
    }
}

void FiraArena::follow(const RefereeState& referee) {
    if (referee.phase != Phase::placing) held_.reset();
    if (std::exchange(blue_side_, referee.blue_side) == referee.blue_side) return;
    association_ = Association(setup_.field);
    if (placed_) send_places(*placed_);
}

void FiraArena::enter(const World& world) {
    // What has queued up since play was last here is long past.
    await_frame(Seconds(0));
    last_frame_ = wall_time();
    if (!has_outside_referee_) place(with_all_robots_named(world, setup_.field.robots_per_team));
}

Report FiraArena::observe() {
    Report report;
    while (await_frame(frame_patience)) {
        if (placed_ && !shows(observation_, *placed_, arrived) && ++stale_frames_ <= most_stale_frames) continue;
        placed_.reset();
        // FIRASim leaves a robot its speed when it is placed, so it slides on.
        if (held_ && !shows(observation_, *held_, in_place)) send_places(*held_);
        failure_.reset();
        report.observation = &observation_;
        break;
    }
    report.warnings = drops_.take_warnings();
    if (!failure_ && wall_time() - last_frame_ > gone_after) {
        failure_ = fmt::format("{}: none has come for {:g} s; is it running?", vision_.place(), gone_after.count());
        report.warnings.push_back(*failure_);
    }
    return report;
}

void FiraArena::drive(std::span<const Command> commands) {
    const Seconds now = observation_.time;
    if (now == driven_until_ && commands.empty()) return stop_motors();
    const Seconds delay = std::max(setup_.sensing.delay - its_delay, Seconds(0));
    const Seconds from = std::max(std::exchange(driven_until_, now), now - frame_patience);
    for (const Command& command : commands) motors_.try_emplace(command.id);
    for (auto& entry : motors_) {
        Motors& motors = entry.second;
        const Body& body = setup_.bodies[entry.first];
        const auto command = std::ranges::find(commands, entry.first, &Command::id);
        motors.throttles.forget_before(from);
        motors.throttles.add(now + delay, command == commands.end() ? Throttle{} : command->throttle);
        if (is_firasims_own(body)) {
            const Throttle throttle = motors.throttles.at(now);
            motors.wheels.speeds = {body.model.left.effort_at(throttle.left),
                                    body.model.right.effort_at(throttle.right)};
        } else {
            motors.wheels.advance(body.model, motors.throttles, from, now);
        }
    }
    send_speeds();
}

void FiraArena::leave() {
    placed_ = held_ = std::nullopt;
    stop_motors();
}

void FiraArena::stop_motors() {
    for (auto& entry : motors_) entry.second = {};
    send_speeds();
}

bool FiraArena::place(const World& world) {
    stop_motors();
    send_places(world);
    placed_ = held_ = world;
    association_ = Association(setup_.field);
    stale_frames_ = 0;
    return true;
}

void FiraArena::send_places(const World& world) const {
    const ClientFrame turned(blue_side_);
    fira::Packet packet;
    fira::Replacement& replacement = *packet.mutable_replacement();
    if (world.ball) {
        replacement.mutable_ball()->set_x(turned(world.ball->position).x);
        replacement.mutable_ball()->set_y(turned(world.ball->position).y);
        replacement.mutable_ball()->set_vx(turned(world.ball->velocity).x);
        replacement.mutable_ball()->set_vy(turned(world.ball->velocity).y);
    }
    for (const RobotState& robot : world.robots) {
        const Pose pose = turned(robot.pose);
        fira::Replacement::OfRobot& message = *replacement.add_robots();
        message.set_yellow(robot.id.team == Team::yellow);
        message.set_turned_on(true);
        message.mutable_robot()->set_id(static_cast<std::uint32_t>(robot.id.number));
        message.mutable_robot()->set_x(pose.position.x);
        message.mutable_robot()->set_y(pose.position.y);
        message.mutable_robot()->set_orientation(pose.heading.degrees());
    }
    commands_.send(packet.SerializeAsString());
}

bool FiraArena::await_frame(Seconds patience) {
    has_frame_ = false;
    vision_.drain_until([this](std::string_view bytes, const Endpoint& /*from*/) { return read(bytes); }, has_frame_,
                        patience);
    return has_frame_;
}

bool FiraArena::read(std::string_view bytes) {
    fira::Environment environment;
    if (!parse(bytes, environment) || !environment.has_frame()) return false;
    const fira::Frame& frame = environment.frame();
    last_frame_ = wall_time();
    its_size_ = {environment.field().length(), environment.field().width()};
    const ClientFrame turned(blue_side_);
    std::vector<Detection> balls;
    std::vector<Detection> robots;
    if (const Vec2 ball{frame.ball().x(), frame.ball().y()}; frame.has_ball() && is_near(setup_.field, ball)) {
        balls.push_back({{turned(ball)}});
    }
    for (const Team team : both_teams) {
        for (const fira::Robot& robot : team == Team::blue ? frame.blue() : frame.yellow()) {
            const RobotId id{team, static_cast<int>(robot.id())};
            const Vec2 position{robot.x(), robot.y()};
            if (robot.id() >= max_robots_per_team) {
                vision_.drop(Fault::unknown_robot);
            } else if (!is_near(setup_.field, position) || !std::isfinite(robot.orientation())) {
                vision_.drop(Fault::not_a_number);
            } else {
                robots.push_back(
                    {.pose = turned(Pose{position, Angle::from_radians(robot.orientation())}), .robot = id});
            }
        }
    }
    const Seconds time = clock_.time_of(std::chrono::milliseconds(environment.milliseconds()), last_frame_);
    observation_ = association_.observe(time, std::move(balls), std::move(robots));
    return has_frame_ = true;
}

void FiraArena::send_speeds() const {
    if (motors_.empty()) return;
    fira::Packet packet;
    for (const auto& [id, motors] : motors_) {
        fira::Command& command = *packet.mutable_commands()->add_robots();
        command.set_id(static_cast<std::uint32_t>(id.number));
        command.set_yellow(id.team == Team::yellow);
        command.set_left(motors.wheels.speeds.left / wheel_radius_);
        command.set_right(motors.wheels.speeds.right / wheel_radius_);
    }
    commands_.send(packet.SerializeAsString());
}

}  // namespace mirobridge::league
