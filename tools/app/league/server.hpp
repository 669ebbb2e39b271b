#pragma once

#include <set>

#include "core/loop/loop.hpp"
#include "tools/app/league/client_team.hpp"
#include "tools/app/league/service.hpp"

namespace mirobridge::league {

/// What `--serve` asks for.
struct Protocols {
    bool fira = false;
    bool simurosot = false;
    bool ssl_vision = false;

    bool takes_commands() const { return fira || simurosot; }
};

/// All of a run's dealings with clients and an outside referee. In each cycle: `receive_calls` and then
/// `take_orders` before the loop acts, which never wait, and `publish` after it.
class Server {
public:
    /// `strategies` are the teams that our own drive. If a protocol takes commands, the others are the clients'.
    /// Throws an `Error` if a port cannot be had.
    Server(const config::Lab& lab, const Setup& setup, Protocols protocols, PerTeam<bool> strategies);

    /// Null if the team is not the clients'.
    Strategy* team(Team team) { return teams_[team] ? &*teams_[team] : nullptr; }

    /// Reads all that has come, and returns an outside referee's rulings.
    std::vector<Input> receive_calls(const Loop& loop);
    /// Once those are applied: gives the clients' teams their wheel speeds and places, and returns what else they ask
    /// for.
    std::vector<Input> take_orders(const Loop& loop);
    void publish(const Loop& loop);
    /// For lockstep: waits until the clients have answered what was published, or for a short while if none is there.
    void await_answers(const RefereeState& referee);

    std::vector<Notice> take_notices();
    std::vector<std::string> drop_totals() const { return drops_.totals(); }

private:
    void receive(const RefereeState& referee);
    World with_replacements(const Incoming& incoming, const Loop& loop);
    void update_shown(const Loop& loop);

    Field field_;
    BallModel ball_model_;
    bool looks_ahead_;
    Drops drops_;
    std::vector<std::unique_ptr<Service>> services_;
    PerTeam<std::optional<ClientTeam>> teams_;
    PerTeam<bool> heard_;
    Incoming incoming_;
    World shown_;
    bool asked_ = false;           ///< the last frame is to be answered
    std::set<RobotId> answering_;  ///< the robots whose commands have come with each frame
    bool told_of_real_ = false;
    std::vector<Notice> notices_;
};

}  // namespace mirobridge::league
