#include "tools/app/runtime/simulator_control.hpp"

#include "core/error.hpp"
#include "core/overloaded.hpp"
#include "tools/app/runtime/staging.hpp"

namespace mirobridge::runtime {

void SimulatorControl::serve(const Request& request) {
    std::visit(Overloaded{[&](const request::PlaceRobot& one) { place(one); },
                          [&](const request::PlaceBall& one) { place(one); },
                          [&](const request::RestartScene&) { restart_scene(); }, [](const auto&) {}},
               request);
}

void SimulatorControl::commit() {
    if (arranged_) loop_->apply(input::Place{*std::exchange(arranged_, std::nullopt)});
}

void SimulatorControl::place(const request::PlaceRobot& place) {
    if ((*loop_)->arena().is_real(place.robot))
        throw Error(name(place.robot) + " is real; drive it, or move it by hand");
    World& world = world_to_arrange();
    const RobotState* robot = world.find(place.robot);
    if (robot == nullptr) throw Error(name(place.robot) + " is not on the field");
    put_robot(world, place.robot,
              {room_for_robot(world, setup_->field, place.robot, place.at, setup_->scene.get()),
               place.heading.value_or(robot->pose.heading)});
}

void SimulatorControl::place(const request::PlaceBall& place) {
    constexpr double fastest_throw = 10;  // m/s
    if ((*loop_)->arena().ball_is_real()) throw Error("The ball is real; move it by hand");
    World& world = world_to_arrange();
    world.ball =
        BallState{.position = room_for_ball(world, setup_->field, place.at),
                  .velocity = place.velocity * (fastest_throw / std::max(length(place.velocity), fastest_throw))};
}

void SimulatorControl::restart_scene() {
    if (!setup_->scene) throw Error("There is no scene; give one with --scene");
    if ((*loop_)->arena().ball_is_real()) throw Error("The robots are real; put them back by hand");
    arranged_ = start_of(*setup_->scene);
}

/// Our simulator's own world has no noise or delay, so what is not moved carries on just as it was.
World& SimulatorControl::world_to_arrange() {
    if (!arranged_) arranged_ = arenas_->simulator() != nullptr ? arenas_->simulator()->truth() : (*loop_)->world();
    return *arranged_;
}

}  // namespace mirobridge::runtime
