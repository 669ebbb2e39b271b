#pragma once

#include <map>

#include "tools/app/league/client_team.hpp"
#include "tools/app/league/client_view.hpp"
#include "tools/app/league/lockstep.hpp"
#include "tools/app/league/service.hpp"

namespace mirobridge::league {

/// What `--serve` asks for.
struct Protocols {
    bool fira = false;
    bool simurosot = false;
    bool ssl_vision = false;

    bool takes_commands() const { return fira || simurosot; }
};

/// `rules`, with time for any clients to answer a call with their places.
Rules with_time_to_place(Rules rules, const config::NetworkSettings& network, Protocols protocols);

/// All of a run's dealings with clients and an outside referee. In each cycle: `replace_in` before the loop senses,
/// `receive_calls` and then `take_orders` before it acts, and `publish` after it. None of those waits.
class Server {
public:
    /// `strategies` are the teams that our own drive. If a protocol takes commands, the others are the clients'.
    /// Throws an `Error` if a port cannot be had.
    Server(const config::Lab& lab, const Setup& setup, Protocols protocols, PerTeam<bool> strategies);

    /// Null if the team is not our clients'. In FIRASim it may have a client there, so it is null until we hear one.
    Strategy* team(Team team) { return teams_[team] && !awaited_[team] ? &*teams_[team] : nullptr; }
    /// The teams for which `team` has ceased to be null.
    PerTeam<bool> take_joined() { return std::exchange(joined_, {}); }

    /// Whether something that is simulated is to be moved.
    bool has_replacement(const Loop& loop);
    /// Moves it in `world`, which the caller then places. Returns what else the loop has to be told.
    std::vector<Input> replace_in(World& world);
    /// Reads all that has come, and returns an outside referee's rulings.
    std::vector<Input> receive_calls(const Loop& loop);
    /// Once those are applied: gives the clients' teams their wheel speeds and places, and returns what else they ask
    /// for.
    std::vector<Input> take_orders(const Loop& loop);
    void publish(const Loop& loop);
    /// For lockstep: waits until the clients have answered what was published, or for a short while if none is there.
    /// False if a client is paused; it is then to be called again.
    bool await_answers(const Loop& loop);

    std::vector<Notice> take_notices();
    std::vector<std::string> drop_totals() const { return drops_.totals(); }

private:
    void receive(const Loop& loop);
    void note_replacement(const Arena& arena);
    bool must_replace() const { return ball_ || !moves_.empty(); }
    void tell_of_silence(Team team, const RefereeState& referee);

    bool in_firasim_;
    Drops drops_;
    std::vector<std::unique_ptr<Service>> services_;
    PerTeam<std::optional<ClientTeam>> teams_;
    PerTeam<bool> awaited_;
    PerTeam<bool> joined_;
    PerTeam<bool> heard_;
    Incoming incoming_;
    std::optional<BallState> ball_;                 ///< of the replacement that waits for the next tick
    std::map<RobotId, std::optional<Pose>> moves_;  ///< the same; none for a robot that is turned off
    std::vector<RobotId> turned_off_;
    ClientView view_;
    Lockstep lockstep_;
    bool asked_ = false;  ///< the last frame is to be answered
    bool told_of_real_ = false;
    bool told_of_pause_ = false;
    std::vector<Notice> notices_;
};

}  // namespace mirobridge::league
