#include "tools/app/league/server.hpp"

#include "core/error.hpp"
#include "tools/os/clock.hpp"

namespace mirobridge::league {
namespace {

/// In lockstep, a client that takes longer than this over a frame is not waited for until it is heard again.
constexpr Seconds answer_patience{0.5};
/// With no client there, lockstep goes about as fast as the clock.
constexpr Seconds idle_tick{1.0 / 60};

void refuse_hearing_itself(const config::Lab& lab, Protocols protocols) {
    const config::NetworkSettings& network = lab.network;
    if (protocols.ssl_vision && lab.cameras.front().ssl_vision == network.ssl_vision) {
        throw UsageError("--serve ssl-vision would publish to camera.source; set network.ssl_vision to another port");
    }
    if (protocols.fira && network.simulator == config::NetworkSettings::Simulator::firasim &&
        (network.fira.vision == network.firasim.vision || network.fira.commands == network.firasim.commands)) {
        throw UsageError("--serve fira would take FIRASim's ports; set network.fira.vision and .commands to others");
    }
}

}  // namespace

Server::Server(const config::Lab& lab, const Setup& setup, Protocols protocols, PerTeam<bool> strategies)
    : field_(setup.field), ball_model_(setup.ball), looks_ahead_(setup.control.predict), shown_{.ball = BallState{}} {
    refuse_hearing_itself(lab, protocols);
    const simurosot::Scale scale{lab.simurosot.top_speed.value_or(0), lab.simurosot.top_spin.value_or(0)};
    ServiceContext context{lab, {}, drops_};
    for (const Team team : both_teams) {
        context.clients[team] = protocols.takes_commands() && !strategies[team];
        if (context.clients[team]) teams_[team].emplace(team, lab.network.silence, scale);
        for (RobotId id{team, 0}; id.number < field_.robots_per_team; ++id.number) {
            shown_.robots.push_back({{absent_pose(field_, team)}, id});
        }
    }
    // A call goes out before the frame that it belongs to.
    if (lab.network.referee == config::NetworkSettings::Referee::outside) {
        services_.push_back(make_outside_referee_service(context));
    } else if (protocols.fira) {
        services_.push_back(make_referee_service(context));
    }
    if (lab.network.assistant) services_.push_back(make_assistant_service(context));
    if (protocols.fira) services_.push_back(make_fira_service(context));
    if (protocols.simurosot) services_.push_back(make_simurosot_service(context));
    if (protocols.ssl_vision) services_.push_back(make_ssl_vision_service(context));
    for (const std::unique_ptr<Service>& service : services_) {
        if (const Listener* listener = service->listener()) {
            notices_.push_back({Notice::Level::news, "Listening for " + listener->place()});
        }
    }
}

std::vector<Input> Server::receive_calls(const Loop& loop) {
    receive(loop.referee());
    // The assistant cannot end a halt or a time-out, or cut half time short.
    if (incoming_.field_is_clear && incoming_.rulings.empty() && loop.referee().half_time_is_over())
        incoming_.rulings.push_back({Ruling::Kind::resume});
    return {incoming_.rulings.begin(), incoming_.rulings.end()};
}

std::vector<Input> Server::take_orders(const Loop& loop) {
    Incoming incoming = std::exchange(incoming_, {});
    std::vector<Input> inputs;
    // A real robot cannot be put anywhere. At a restart it takes the place as a wish, and drives there if it is armed.
    for (const SeenRobot& robot : incoming.moved) {
        if (loop.arena().is_real(robot.id)) incoming.wishes.push_back(robot);
    }
    for (const Team team : both_teams) {
        if (!teams_[team]) continue;
        if (teams_[team]->take(incoming, loop.world().time, loop.referee())) {
            inputs.emplace_back(Ruling{Ruling::Kind::line_up_again});
        }
        const bool heard = teams_[team]->is_heard();
        if (loop.referee().phase != Phase::playing || std::exchange(heard_[team], heard) == heard) continue;
        notices_.push_back(
            {heard ? Notice::Level::news : Notice::Level::warning,
             "The client of " + std::string(name(team)) + (heard ? " is heard" : " is silent, so its robots stop")});
    }
    if (incoming.ball || !incoming.moved.empty()) inputs.emplace_back(input::Place{with_replacements(incoming, loop)});
    return inputs;
}

void Server::publish(const Loop& loop) {
    if (services_.empty()) return;
    update_shown(loop);
    Outgoing outgoing{shown_, loop.observation(), loop.referee()};
    outgoing.ball_is_real = loop.arena().ball_is_real();
    for (const Team team : both_teams) {
        outgoing.ours[team] = !teams_[team] && loop.is_driven(team);
        outgoing.held |= teams_[team] && loop.holds(team);
        outgoing.client_is_idle |= teams_[team] && teams_[team]->is_idle();
    }
    asked_ = false;
    for (const std::unique_ptr<Service>& service : services_) asked_ |= service->publish(outgoing);
}

void Server::await_answers(const RefereeState& referee) {
    if (!std::exchange(asked_, false)) return;
    std::vector<const Listener*> listeners;
    for (const std::unique_ptr<Service>& service : services_) {
        if (service->listener() != nullptr) listeners.push_back(service->listener());
    }
    const Seconds deadline = wall_time() + (answering_.empty() ? idle_tick : answer_patience);
    std::set<RobotId> answered;
    while ((answered.empty() || !std::ranges::includes(answered, answering_)) && wall_time() < deadline) {
        if (await_datagram(listeners, deadline - wall_time())) receive(referee);
        for (const Incoming::Wheels& wheels : incoming_.wheels) answered.insert(wheels.id);
        answered.insert(incoming_.garbled.begin(), incoming_.garbled.end());
    }
    answering_ = std::move(answered);
}

std::vector<Notice> Server::take_notices() {
    for (std::string& text : drops_.take_warnings()) notices_.push_back({Notice::Level::warning, std::move(text)});
    return std::exchange(notices_, {});
}

void Server::receive(const RefereeState& referee) {
    for (const std::unique_ptr<Service>& service : services_)
        service->receive(ClientFrame(referee.blue_side), incoming_);
}

World Server::with_replacements(const Incoming& incoming, const Loop& loop) {
    World world = loop.world();
    if (incoming.ball) world.ball = incoming.ball;
    for (const SeenRobot& moved : incoming.moved) {
        if (loop.arena().is_real(moved.id)) continue;
        std::erase_if(world.robots, [&](const RobotState& robot) { return robot.id == moved.id; });
        world.robots.push_back({{moved.pose}, moved.id});
    }
    std::ranges::sort(world.robots, {}, &RobotState::id);
    if (loop.arena().ball_is_real() && !std::exchange(told_of_real_, true)) {
        notices_.push_back(
            {Notice::Level::warning, "A replacement came, but a real ball and real robots stay where they are"});
    }
    return world;
}

/// Clients index their robots without looking, so what is out of sight stays where it was last seen.
void Server::update_shown(const Loop& loop) {
    const World ahead = with_all_robots_named(loop.ahead(), field_.robots_per_team);
    const ClientFrame frame(loop.referee().blue_side);
    // The answers come in time for the next picture, one period later than the loop has looked.
    const Seconds period = looks_ahead_ ? std::min(ahead.time - shown_.time, Seconds(0.05)) : Seconds(0);
    shown_.time = ahead.time;
    shown_.ball->velocity = {};
    if (ahead.ball) {
        const BallState ball = predict_ball(*ahead.ball, ball_model_, field_, period);
        shown_.ball = BallState{.position = frame(ball.position), .velocity = frame(ball.velocity)};
    }
    for (RobotState& shown : shown_.robots) {
        const RobotState* robot = ahead.find(shown.id);
        const Motion motion = robot != nullptr ? coasted(*robot, period) : Motion{frame(shown.pose)};
        static_cast<Motion&>(shown) = {frame(motion.pose), frame(motion.velocity), motion.spin};
    }
}

}  // namespace mirobridge::league
