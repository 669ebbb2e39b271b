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

/// What a cycle's mail did to the loop, in this order. The rest of it reaches the loop as the clients' orders.
struct Delivery {
    std::vector<Ruling> rulings;
    std::optional<World> placed;
};

/// All of a run's dealings with clients and an outside referee. In each cycle: `collect` and `deliver` before the loop
/// acts, which never wait, and `publish` after it.
class Server {
public:
    /// `strategies` are the teams that our own drive. If a protocol takes commands, the others are the clients'.
    /// Throws an `Error` if a port cannot be had.
    Server(const config::Lab& lab, const Setup& setup, Protocols protocols, PerTeam<bool> strategies);

    /// Null if the team is not the clients'.
    Strategy* team(Team team) { return teams_[team] ? &*teams_[team] : nullptr; }

    Mail collect(const RefereeState& referee);
    /// The one place at which anything from the network enters the loop.
    Delivery deliver(const Mail& mail, Loop& loop);
    void publish(const Loop& loop);
    /// For lockstep: waits until the clients have answered what was published, or for a short while if none is there.
    void await_answers(const RefereeState& referee);

    std::vector<Notice> take_notices();
    std::vector<std::string> drop_totals() const { return drops_.totals(); }

private:
    void receive(const RefereeState& referee);
    World move(const Mail& mail, Loop& loop);
    void update_shown(const Loop& loop);

    Field field_;
    BallModel ball_model_;
    bool looks_ahead_;
    Drops drops_;
    std::vector<std::unique_ptr<Service>> services_;
    PerTeam<std::optional<ClientTeam>> teams_;
    PerTeam<bool> heard_;
    Mail mail_;
    World shown_;
    bool asked_ = false;           ///< the last bulletin is to be answered
    std::set<RobotId> answering_;  ///< the robots whose commands have come with each frame
    bool told_of_real_ = false;
    std::vector<Notice> notices_;
};

}  // namespace mirobridge::league
