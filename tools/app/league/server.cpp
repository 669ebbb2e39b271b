#include "tools/app/league/server.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "tools/os/clock.hpp"

namespace mirobridge::league {
namespace {

using config::NetworkSettings;

bool has_fira_clients(const NetworkSettings& network, Protocols protocols) {
    return protocols.fira || network.uses_firasim();
}

void refuse_hearing_itself(const config::Lab& lab, Protocols protocols) {
    const NetworkSettings& network = lab.network;
    if (protocols.ssl_vision && lab.cameras.front().ssl_vision == network.ssl_vision) {
        throw UsageError("--serve ssl-vision would publish to camera.source; set network.ssl_vision to another port");
    }
    if (protocols.fira && network.uses_firasim() &&
        (network.fira.vision == network.firasim.vision || network.fira.commands == network.firasim.commands)) {
        throw UsageError(
            "--serve fira would take FIRASim's ports; leave it out, since FIRASim's own clients get the referee's "
            "calls "
            "without it, or set network.fira.vision and .commands to others");
    }
}

/// The addresses that other programs on this machine share with us.
std::vector<Endpoint> shared_addresses(const config::Lab& lab, Protocols protocols) {
    const NetworkSettings& network = lab.network;
    std::vector<Endpoint> addresses;
    if (protocols.fira) addresses.push_back(network.fira.vision);
    if (protocols.ssl_vision) addresses.push_back(network.ssl_vision);
    if (lab.cameras.front().ssl_vision) addresses.push_back(*lab.cameras.front().ssl_vision);
    if (network.referee == NetworkSettings::Referee::outside ||
        (network.referee == NetworkSettings::Referee::ours && has_fira_clients(network, protocols))) {
        addresses.insert(addresses.end(), {network.calls, network.placements});
    }
    return addresses;
}

/// Puts our robots in place of the clients' numbers, and leaves out what is for none.
template <typename Item>
void to_our_numbers(std::vector<Item>& items, const ClientNumbers& numbers) {
    std::erase_if(items, [&](const Item& item) { return !numbers.robot_for(item.id); });
    for (Item& item : items) item.id = *numbers.robot_for(item.id);
}

bool stands_still(const World& world, Team team) {
    constexpr double noise = 0.05;  // m/s
    return std::ranges::none_of(
        world.robots, [&](const RobotState& robot) { return robot.id.team == team && length(robot.velocity) > noise; });
}

}  // namespace

Rules with_time_to_place(Rules rules, const NetworkSettings& network, Protocols protocols) {
    Seconds& pause = rules.restarting.least_pause;
    if (has_fira_clients(network, protocols)) pause = std::max(pause, Seconds(0.25));
    // Its robots also have to brake.
    if (network.uses_firasim()) pause = std::max(pause, Seconds(0.5));
    return rules;
}

Server::Server(const config::Lab& lab, const Setup& setup, Protocols protocols, PerTeam<bool> strategies)
    : in_firasim_(lab.network.uses_firasim()), view_(setup) {
    refuse_hearing_itself(lab, protocols);
    const simurosot::Scale scale{lab.simurosot.top_speed.value_or(0), lab.simurosot.top_spin.value_or(0)};
    ServiceContext context{lab, {}, drops_};
    for (const Team team : both_teams) {
        context.clients[team] = protocols.takes_commands() && !strategies[team];
        if (context.clients[team]) teams_[team].emplace(team, lab.network.silence, scale);
        awaited_[team] = in_firasim_;
    }
    // A call goes out before the frame that it belongs to.
    if (lab.network.referee == NetworkSettings::Referee::outside) {
        services_.push_back(make_outside_referee_service(context));
    } else if (lab.network.referee == NetworkSettings::Referee::ours && has_fira_clients(lab.network, protocols)) {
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
    if (const std::optional<std::string> trouble = multicast_trouble(shared_addresses(lab, protocols)))
        notices_.push_back({Notice::Level::warning, "Other programs may not reach us: " + *trouble});
}

bool Server::has_replacement(const Loop& loop) {
    if (!loop.arena().ball_is_real()) receive(loop);
    return must_replace();
}

std::vector<Input> Server::replace_in(World& world) {
    const std::vector<RobotId> before = turned_off_;
    if (ball_) world.ball = std::exchange(ball_, std::nullopt);
    for (const auto& move : std::exchange(moves_, {})) {
        std::erase_if(world.robots, [&](const RobotState& robot) { return robot.id == move.first; });
        std::erase(turned_off_, move.first);
        if (move.second) {
            world.robots.push_back({{*move.second}, move.first});
        } else {
            turned_off_.push_back(move.first);
        }
    }
    std::ranges::sort(world.robots, {}, &RobotState::id);
    view_.show_next(world);
    if (turned_off_ == before) return {};
    return {input::TurnOff{turned_off_}};
}

std::vector<Input> Server::receive_calls(const Loop& loop) {
    receive(loop);
    // The assistant cannot end a halt or a time-out, or cut half time short.
    if (incoming_.field_is_clear && incoming_.rulings.empty() && loop.referee().half_time_is_over())
        incoming_.rulings.push_back({Ruling::Kind::resume});
    return {incoming_.rulings.begin(), incoming_.rulings.end()};
}

std::vector<Input> Server::take_orders(const Loop& loop) {
    Incoming incoming = std::exchange(incoming_, {});
    to_our_numbers(incoming.wheels, view_.numbers());
    to_our_numbers(incoming.wishes, view_.numbers());
    std::vector<Input> inputs;
    for (const Team team : both_teams) {
        if (!teams_[team]) continue;
        if (teams_[team]->take(incoming, loop.world().time, loop.referee())) {
            inputs.emplace_back(Ruling{Ruling::Kind::line_up_again});
        }
        if (teams_[team]->is_heard() && std::exchange(awaited_[team], false)) joined_[team] = true;
        tell_of_silence(team, loop.referee());
    }
    std::erase_if(incoming.wishes, [&](const SeenRobot& robot) { return loop.is_driven(robot.id.team); });
    if (!incoming.wishes.empty() && loop.referee().phase == Phase::placing)
        inputs.emplace_back(input::RequestPlaces{std::move(incoming.wishes)});
    return inputs;
}

void Server::publish(const Loop& loop) {
    if (services_.empty()) return;
    for (const RobotId robot : view_.update(loop, turned_off_)) {
        if (!teams_[robot.team]) continue;
        notices_.push_back({Notice::Level::news, fmt::format("For its client, {} is robot {}", name(robot),
                                                             view_.numbers().name_for(robot)->number)});
    }
    Outgoing outgoing{view_.world(), loop.observation(), loop.referee(), view_.numbers()};
    outgoing.ball_is_real = loop.arena().ball_is_real();
    for (const Team team : both_teams) {
        outgoing.ours[team] = !teams_[team] && loop.is_driven(team);
        const bool plays_in_firasim = in_firasim_ && !loop.is_driven(team);
        outgoing.held |= (teams_[team] || plays_in_firasim) && loop.holds(team);
        outgoing.client_is_idle |=
            plays_in_firasim ? stands_still(loop.ahead(), team) : teams_[team] && teams_[team]->is_idle();
    }
    asked_ = false;
    for (const std::unique_ptr<Service>& service : services_) asked_ |= service->publish(outgoing);
}

bool Server::await_answers(const Loop& loop) {
    if (!asked_) return true;
    std::vector<const Listener*> listeners;
    for (const std::unique_ptr<Service>& service : services_) {
        if (service->listener() != nullptr) listeners.push_back(service->listener());
    }
    // A client may rightly be silent while play is stopped.
    const bool in_simulated_play = loop.referee().phase == Phase::playing && !loop.stopped() &&
                                   !loop.arena().ball_is_real() && !loop.has_real_robots(Team::blue) &&
                                   !loop.has_real_robots(Team::yellow);
    const Seconds earliest_return = wall_time() + Lockstep::idle_tick;
    for (Seconds now = wall_time();
         !lockstep_.is_answered(incoming_, must_replace(), in_simulated_play && incoming_.rulings.empty(), now);
         now = wall_time()) {
        const Seconds patience = std::max(lockstep_.deadline(), earliest_return) - now;
        if (patience <= Seconds(0)) {
            incoming_.keep_latest_wheels();
            if (!std::exchange(told_of_pause_, true))
                notices_.push_back({Notice::Level::news, "The simulator waits for a client that has paused"});
            return false;
        }
        if (await_datagram(listeners, patience)) receive(loop);
    }
    asked_ = false;
    return true;
}

std::vector<Notice> Server::take_notices() {
    for (std::string& text : drops_.take_warnings()) notices_.push_back({Notice::Level::warning, std::move(text)});
    return std::exchange(notices_, {});
}

void Server::receive(const Loop& loop) {
    for (const std::unique_ptr<Service>& service : services_)
        service->receive(ClientFrame(loop.referee().blue_side), incoming_);
    note_replacement(loop.arena());
}

void Server::note_replacement(const Arena& arena) {
    const std::optional<BallState> ball = std::exchange(incoming_.ball, std::nullopt);
    const std::vector<Incoming::Move> moved = std::exchange(incoming_.moved, {});
    for (const Incoming::Move& move : moved) {
        const RobotId robot = *view_.numbers().robot_for(move.id);
        if (arena.is_real(robot)) {
            // It cannot be put anywhere. At a restart it takes the place as a wish, and drives there if it is armed.
            incoming_.wishes.push_back({move.id, move.pose});
        } else if (!arena.ball_is_real()) {
            moves_[robot] = move.turned_on ? std::optional(move.pose) : std::nullopt;
        }
    }
    if (ball && !arena.ball_is_real()) ball_ = ball;
    if ((ball || !moved.empty()) && arena.ball_is_real() && !std::exchange(told_of_real_, true)) {
        notices_.push_back(
            {Notice::Level::warning, "A replacement came, but a real ball and real robots stay where they are"});
    }
}

void Server::tell_of_silence(Team team, const RefereeState& referee) {
    const bool heard = teams_[team]->is_heard();
    if (referee.phase != Phase::playing || std::exchange(heard_[team], heard) == heard) return;
    notices_.push_back(
        {heard ? Notice::Level::news : Notice::Level::warning,
         "The client of " + std::string(name(team)) + (heard ? " is heard" : " is silent, so its robots stop")});
}

}  // namespace mirobridge::league
