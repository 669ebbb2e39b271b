#include "tools/app/runtime/manual_control.hpp"

#include "core/control/motor_map.hpp"
#include "core/error.hpp"
#include "core/overloaded.hpp"
#include "tools/app/runtime/staging.hpp"
#include "tools/os/clock.hpp"

namespace mirobridge::runtime {

void ManualControl::serve(const Request& request) {
    std::visit(Overloaded{[&](const request::Drive& one) { drive(one); },
                          [&](const request::Reposition& one) { reposition(one.robot); },
                          [&](const request::HandBack&) { loop_->apply(input::Manual{}); },
                          [&](const request::Stop&) { cancel(); }, [](const auto&) {}},
               request);
}

void ManualControl::stop_if_lapsed() {
    const std::optional<ManualCommand> now = (*loop_)->manual();
    if (now && now != ManualCommand{now->robot} && wall_time() > lapses_at_)
        loop_->apply(input::Manual{{{now->robot}}});
}

void ManualControl::drive(const request::Drive& drive) {
    constexpr double full_speed = 0.5;  // m/s
    ManualCommand wanted{drive.robot, limited({drive.left * full_speed, drive.right * full_speed}, full_speed)};
    const SceneRobot* robot = setup_->scene ? setup_->scene->find(drive.robot) : nullptr;
    if (robot != nullptr && robot->leg && std::abs(drive.leg) > 0) {
        wanted.swing = {drive.leg > 0 ? Leg::kicked_out : Leg::drawn_back,
                        std::min(std::abs(drive.leg), 1.0) * robot->leg->top_speed};
    }
    command(wanted);
}

void ManualControl::reposition(RobotId robot) {
    const Loop& loop = **loop_;
    const Angle up = Angle::from_degrees(90);
    if (!loop.arena().is_real(robot)) {
        command({robot});
        return simulator_->serve(request::PlaceRobot{robot, {}, up});
    }
    // The place is chosen once, or it would wander with the noise.
    const std::optional<ManualCommand> now = loop.manual();
    if (now && now->robot == robot && now->destination) return command(*now);
    command({robot, {}, Pose{room_for_robot(loop.world(), setup_->field, robot, {}, setup_->scene.get()), up}});
}

void ManualControl::command(const ManualCommand& command) {
    constexpr Seconds lasts_for{0.3};
    if (!(*loop_)->is_driven(command.robot.team)) throw Error(name(command.robot) + " cannot be driven from here");
    if (command != (*loop_)->manual()) loop_->apply(input::Manual{command});
    lapses_at_ = wall_time() + lasts_for;
}

}  // namespace mirobridge::runtime
