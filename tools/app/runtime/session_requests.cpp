#include <fmt/core.h>

#include "core/error.hpp"
#include "tools/app/runtime/session.hpp"
#include "tools/app/runtime/staging.hpp"
#include "tools/os/clock.hpp"

namespace mirobridge::runtime {
namespace {

/// Nobody reads a fault and answers it sooner, so an earlier wish to arm was waiting in a queue.
constexpr Seconds reaction_time{0.5};
/// For a client to answer a call with its placement.
constexpr Seconds time_to_place{0.25};
/// So that a flood of them cannot keep a frame from its answer.
constexpr int requests_a_cycle = 64;
constexpr double fastest_throw = 10;  ///< m/s

bool is_number(Vec2 vector) {
    return std::isfinite(length(vector));
}

bool has_number(RobotId id) {
    return id.number >= 0 && id.number < max_robots_per_team;
}

}  // namespace

void Session::serve(const Requests& requests) {
    for (int count = 0; count < requests_a_cycle && !ending_; ++count) {
        std::optional<Request> request = requests.take();
        if (!request) break;
        if (!is<request::Arm, request::Warn>(*request)) arm_when_ready_ = false;
        std::visit([this](const auto& kind) { serve(kind); }, *request);
        journal_->cycle().requests.push_back(std::move(*request));
    }
    if (loop().hand() && wall_time() > lease_ends_) journal_->set_hand(Hand{loop().hand()->robot});
}

void Session::serve(const request::Arm& /*arm*/) {
    if (last_upset_ && wall_time() - *last_upset_ < reaction_time) {
        return warn("Not armed: the key may be from before the robots were stopped; press it again");
    }
    teams_.revive();
    journal_->arm();
}

void Session::serve(const request::Stop& /*stop*/) {
    journal_->stop();
    lease_ends_ = {};
}

void Session::serve(const request::Quit& /*quit*/) {
    ending_ = Ending::quit;
}

void Session::serve(const request::Close& /*close*/) {
    ending_ = Ending::closed;
}

void Session::serve(const request::Resumed& /*resumed*/) {
    last_upset_ = wall_time();
    if (loop().arming().armed()) journal_->fault("the program was suspended, so the robots were stopped; arm again");
}

void Session::serve(const request::Warn& warning) {
    warn(warning.text);
}

void Session::serve(const request::Switch& /*wish*/) {
    serve(request::ChooseMode{mode_ == Mode::sim ? hardware_mode_ : Mode::sim});
}

void Session::serve(const request::ChooseMode& choice) {
    if (choice.mode == mode_) return;
    try {
        if (choice.mode != Mode::sim && !has_hardware()) arenas_.open_hardware(false, notices_);
    } catch (const Error& error) {
        return warn(std::string("Staying in the simulator: ") + error.what());
    }
    mode_ = choice.mode;
    if (mode_ != Mode::sim) hardware_mode_ = mode_;
    paused_ = false;
    staged_.reset();
    lease_ends_ = {};
    journal_->switch_to(mode_, arenas_[mode_]);
    cast(other(lab_.team));
    arenas_.shadow()->restart();
}

void Session::serve(const request::ChooseStrategy& choice) {
    if (choice.name.empty()) return warn("The strategy is not changed, since none was named");
    teams_.load_in_background(choice.team, choice.name);
    if (choice.team != lab_.team && mode_ == Mode::real && roster_.links.size() == 1) {
        warn(
            "That opponent will play only in simulation; to drive real ones, set opponent_radio and start with "
            "--opponent");
    }
}

void Session::serve(const request::ChooseSide& choice) {
    if (loop().referee().side_of(lab_.team) != choice.side) serve(Ruling{Ruling::Kind::change_sides});
}

void Session::serve(const request::StartMatch& match) {
    journal_->set_rules(with_time_to_place(match.rules));
    snapshot_.rules = match.rules.name;
    serve(Ruling{Ruling::Kind::start_match, match.kicks_off});
}

void Session::serve(const Ruling& ruling) {
    if (ruling.kind == Ruling::Kind::change_sides && loop().arming().armed()) {
        journal_->stop();
        warn("Disarmed for the change of sides; arm to play on");
    }
    journal_->rule(ruling);
}

void Session::serve(const request::PlaceRobot& place) {
    if (!has_number(place.robot) || !is_number(place.position) ||
        !std::isfinite(place.heading.value_or(Angle()).radians())) {
        return warn("Not moved: that is no robot, or no place");
    }
    if (loop().is_real(place.robot)) return warn(name(place.robot) + " is real; drive it, or move it by hand");
    World& world = stage();
    const RobotState* robot = world.find(place.robot);
    if (robot == nullptr) return warn(name(place.robot) + " is not on the field");
    put_robot(world, place.robot,
              {room_for_robot(world, setup().field, place.robot, place.position, setup().scene.get()),
               place.heading.value_or(robot->pose.heading)});
}

void Session::serve(const request::PlaceBall& place) {
    if (!is_number(place.position) || !is_number(place.velocity)) return warn("Not moved: that is no place or speed");
    if (arenas_[mode_].ball_is_real()) return warn("The ball is real; move it by hand");
    World& world = stage();
    world.ball =
        BallState{.position = room_for_ball(world, setup().field, place.position),
                  .velocity = place.velocity * (fastest_throw / std::max(length(place.velocity), fastest_throw))};
}

void Session::serve(const request::Pause& pause) {
    if (controls_time()) paused_ = pause.paused;
}

void Session::serve(const request::Step& /*step*/) {
    if (!controls_time()) return;
    paused_ = true;
    ++steps_wanted_;
}

void Session::serve(const request::SetSpeed& speed) {
    using request::SetSpeed;
    if (!(speed.speed >= SetSpeed::slowest && speed.speed <= SetSpeed::fastest)) {
        return warn(fmt::format("The simulator's speed is from {:g} to {:g}", SetSpeed::slowest, SetSpeed::fastest));
    }
    if (controls_time()) speed_ = speed.speed;
}

void Session::serve(const request::StartFrom& start) {
    if (!is_sound(start.world) || start.world.robots.empty())
        return warn("The simulator cannot start from that moment");
    if (loop().referee().period != Period::free_play && loop().referee().phase != Phase::over) {
        return warn("That would end the match; go to free play first");
    }
    serve(request::ChooseMode{Mode::sim});
    if (!setup().scene) {
        if (loop().referee().blue_side != start.blue_side) journal_->rule({Ruling::Kind::change_sides});
        journal_->rule({Ruling::Kind::free_play});
    }
    staged_ = with_strangers_named(start.world, setup().field.robots_per_team);
    paused_ = start.paused && in_our_simulator();
}

void Session::serve(const request::RestartScene& /*restart*/) {
    if (!setup().scene) return warn("There is no scene; give one with --scene");
    if (mode_ == Mode::real) return warn("The robots are real; put them back by hand");
    staged_ = start_of(*setup().scene);
}

void Session::serve(const request::Drive& drive) {
    if (!can_take(drive.robot)) return;
    const double most = std::max({std::abs(drive.left), std::abs(drive.right), 1.0});
    const double scale = request::Drive::full_speed / most;
    const bool sound = is_number({drive.left, drive.right});
    Hand hand{drive.robot, sound ? WheelSpeeds{drive.left * scale, drive.right * scale} : WheelSpeeds{}};
    const SceneRobot* robot = setup().scene ? setup().scene->find(drive.robot) : nullptr;
    if (robot != nullptr && robot->leg && std::abs(drive.leg) > 0)
        hand.swing = {drive.leg > 0 ? Leg::kicked_out : Leg::drawn_back, std::abs(drive.leg) * robot->leg->top_speed};
    lease(hand);
}

void Session::serve(const request::Reposition& reposition) {
    const RobotId robot = reposition.robot;
    if (!can_take(robot)) return;
    const Angle up = Angle::from_degrees(90);
    if (loop().is_real(robot)) {
        // The place is chosen once, or it would wander with the noise.
        const std::optional<Hand> hand = loop().hand();
        const bool on_its_way = hand && hand->robot == robot && hand->destination;
        const Pose centre{room_for_robot(loop().world(), setup().field, robot, {}, setup().scene.get()), up};
        return lease({robot, {}, on_its_way ? *hand->destination : centre});
    }
    lease({robot});
    serve(request::PlaceRobot{robot, {}, up});
}

void Session::serve(const request::HandBack& /*hand_back*/) {
    journal_->set_hand(std::nullopt);
}

bool Session::controls_time() {
    if (!in_our_simulator()) warn("Only our own simulator can be paused, stepped or hurried");
    return in_our_simulator();
}

bool Session::can_take(RobotId robot) {
    if (has_number(robot) && loop().is_driven(robot.team)) return true;
    // The request comes ten times a second while a key is down.
    const std::string refusal = name(robot) + " cannot be driven from here";
    const bool told = (!notices_.empty() && notices_.back().text == refusal) ||
                      (!snapshot_.notices.empty() && snapshot_.notices.back().text == refusal);
    if (!told) warn(refusal);
    return false;
}

void Session::lease(const Hand& hand) {
    journal_->set_hand(hand);
    lease_ends_ = wall_time() + request::lease;
}

/// Our simulator's own world has no noise or delay, so what is not moved carries on just as it was.
World& Session::stage() {
    if (!staged_) staged_ = in_our_simulator() ? arenas_.our_simulator()->truth() : loop().world();
    return *staged_;
}

Rules Session::with_time_to_place(Rules rules) const {
    Seconds& pause = rules.restarting.least_pause;
    if (settings_.serve.fira) pause = std::max(pause, time_to_place);
    return rules;
}

}  // namespace mirobridge::runtime
