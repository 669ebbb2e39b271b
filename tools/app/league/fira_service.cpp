#include "fira.pb.h"
#include "tools/app/league/protobuf_bytes.hpp"
#include "tools/app/league/service.hpp"

namespace mirobridge::league {
namespace {

constexpr int most_robots_in_packet = 256;

void write(const Field& field, fira::Field& message) {
    const GoalBox& area = field.penalty_area.width > 0 ? field.penalty_area : field.goal_area;
    message.set_width(field.width);
    message.set_length(field.length);
    message.set_goal_width(field.goal.width);
    message.set_goal_depth(field.goal.depth);
    message.set_centre_radius(field.centre_circle_radius);
    message.set_penalty_width(area.width);
    message.set_penalty_depth(area.depth);
    message.set_penalty_point(field.penalty_mark);
}

void write(const RobotState& robot, fira::Robot& message) {
    message.set_id(static_cast<std::uint32_t>(robot.id.number));
    message.set_x(robot.pose.position.x);
    message.set_y(robot.pose.position.y);
    message.set_orientation(robot.pose.heading.radians());
    message.set_vx(robot.velocity.x);
    message.set_vy(robot.velocity.y);
    message.set_spin(robot.spin);
}

class FiraService final : public Service {
public:
    explicit FiraService(const ServiceContext& context)
        : field_(context.lab.field),
          wheel_radius_(context.lab.network.fira.wheel_radius),
          clients_(context.clients),
          vision_(context.lab.network.fira.vision, context.lab.network.reach),
          commands_(context.lab.network.fira.commands, context.lab.network.reach, "FIRASim commands",
                    "network.fira.commands", context.drops) {}

    bool publish(const Outgoing& outgoing) override {
        fira::Environment environment;
        environment.set_milliseconds(static_cast<std::uint32_t>(std::llround(1000 * outgoing.world.time.count())));
        environment.set_goals_blue(static_cast<std::uint32_t>(outgoing.referee.score.blue));
        environment.set_goals_yellow(static_cast<std::uint32_t>(outgoing.referee.score.yellow));
        write(field_, *environment.mutable_field());
        fira::Frame& frame = *environment.mutable_frame();
        fira::Ball& ball = *frame.mutable_ball();
        ball.set_x(outgoing.world.ball->position.x);
        ball.set_y(outgoing.world.ball->position.y);
        ball.set_z(field_.ball_radius);
        ball.set_vx(outgoing.world.ball->velocity.x);
        ball.set_vy(outgoing.world.ball->velocity.y);
        for (const RobotState& robot : outgoing.world.robots) {
            write(robot, robot.id.team == Team::blue ? *frame.add_blue() : *frame.add_yellow());
        }
        vision_.send(environment.SerializeAsString());
        return true;
    }

    void receive(ClientFrame frame, Incoming& incoming) override {
        commands_.drain([&](std::string_view bytes, const Endpoint& from) {
            fira::Packet packet;
            if (!parse(bytes, packet) || (!packet.has_commands() && !packet.has_replacement())) return false;
            // An empty command takes two bytes to send, and many times that to keep.
            if (packet.commands().robots_size() + packet.replacement().robots_size() > most_robots_in_packet) {
                commands_.drop(Fault::oversized);
                return true;
            }
            for (const fira::Command& command : packet.commands().robots()) read(command, from, incoming);
            for (const fira::Replacement::OfRobot& robot : packet.replacement().robots()) read(robot, frame, incoming);
            if (packet.replacement().has_ball()) read(packet.replacement().ball(), frame, incoming);
            return true;
        });
    }

    const Listener* listener() const override { return &commands_; }

private:
    std::optional<RobotId> robot_of(bool yellow, std::uint32_t id) {
        if (id < static_cast<std::uint32_t>(field_.robots_per_team)) {
            return RobotId{yellow ? Team::yellow : Team::blue, static_cast<int>(id)};
        }
        commands_.drop(Fault::unknown_robot);
        return std::nullopt;
    }

    void read(const fira::Command& command, const Endpoint& from, Incoming& incoming) {
        constexpr double absurd = 1e9;  // rad/s
        const std::optional<RobotId> id = robot_of(command.yellow(), command.id());
        if (!id) return;
        if (!clients_[id->team]) {
            commands_.drop(Fault::not_theirs);
        } else if (std::abs(command.left()) < absurd && std::abs(command.right()) < absurd) {
            incoming.wheels.push_back(
                {*id, {command.left() * wheel_radius_, command.right() * wheel_radius_}, false, from});
        } else {
            commands_.drop(Fault::not_a_number);
            incoming.garbled.push_back(*id);
        }
    }

    void read(const fira::Replacement::OfRobot& message, ClientFrame frame, Incoming& incoming) {
        const fira::Robot& robot = message.robot();
        const std::optional<RobotId> id = robot_of(message.yellow(), robot.id());
        if (!id) return;
        if (!is_near(field_, {robot.x(), robot.y()}) || !(std::abs(robot.orientation()) < 1e9)) {
            return commands_.drop(Fault::not_a_number);
        }
        incoming.moved.push_back(
            {*id, frame(Pose{{robot.x(), robot.y()}, Angle::from_degrees(robot.orientation())}), message.turned_on()});
    }

    void read(const fira::Replacement::OfBall& message, ClientFrame frame, Incoming& incoming) {
        constexpr double fastest = 50;  // m/s
        const Vec2 position{message.x(), message.y()};
        const Vec2 velocity{message.vx(), message.vy()};
        if (!is_near(field_, position) || !(length(velocity) < fastest)) return commands_.drop(Fault::not_a_number);
        incoming.ball = BallState{.position = frame(position), .velocity = frame(velocity)};
    }

    Field field_;
    double wheel_radius_;
    PerTeam<bool> clients_;
    Sender vision_;
    Listener commands_;
};

}  // namespace

std::unique_ptr<Service> make_fira_service(const ServiceContext& context) {
    return std::make_unique<FiraService>(context);
}

}  // namespace mirobridge::league
