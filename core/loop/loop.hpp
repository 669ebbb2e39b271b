#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/loop/arena.hpp"
#include "core/loop/hand.hpp"
#include "core/loop/setup.hpp"
#include "core/referee/line_up.hpp"
#include "core/referee/referee.hpp"
#include "core/safety/arming.hpp"
#include "core/safety/supervisor.hpp"
#include "core/strategy/strategy.hpp"
#include "core/tracking/tracker.hpp"
#include "core/world/obstacle_map.hpp"

namespace mirobridge {

/// A robot that has not been seen for this long stops, while the others play on.
inline constexpr Seconds unseen_limit{0.25};

/// Observation → world → orders → commands, once a tick of whichever arena is in use.
///
/// A cycle is `sense`, then whatever the user asked for, then `act`. So a switch or a stop takes effect in the very
/// cycle in which it is asked for. In a scene there is no game, and the referee keeps out of it.
class Loop {
public:
    /// The arena and the strategies have to outlive the loop. A team with no strategy is not driven.
    Loop(const Setup& setup, Arena& arena, PerTeam<Strategy*> strategies);
    Loop(const Loop&) = delete;
    Loop& operator=(const Loop&) = delete;

    /// Waits for the arena's tick and tracks what it shows. False if it showed nothing.
    bool sense() { return sense(arena_->observe()); }
    /// The same, for a caller that has waited for the tick itself.
    bool sense(const Report& report);
    /// Decides, and answers the tick.
    void act();

    /// Stops real wheels, disarms, and carries on in `arena` with the same strategies.
    void switch_to(Arena& arena);
    /// Lets the robots go, those that the supervisor has stopped too. A refusal becomes a notice.
    void arm();
    /// Disarms, and holds simulated robots too, until `arm`.
    void stop();
    /// Disarms, and says why.
    void fault(const std::string& cause);
    /// Overrules the referee. A refusal becomes a notice.
    void rule(const Ruling& ruling);
    /// Puts what is simulated where `world` has it. False if the arena cannot.
    bool place(const World& world);
    /// Null leaves the team undriven.
    void set_strategy(Team team, Strategy* strategy) { strategies_[team] = strategy; }
    /// For the next match that is started.
    void set_rules(const Rules& rules);
    /// Takes one robot of a driven team from its strategy. Any that was taken before stands. With nothing, the one that
    /// was taken last is given back.
    void set_hand(const std::optional<Hand>& hand);

    /// As tracked at the last picture. Its time is the loop's own, which starts at 0 and runs on through a switch.
    const World& world() const { return tracker_.world(); }
    /// What the last picture showed, on the loop's clock.
    const Observation& observation() const { return observation_; }
    /// The world of the last `act`, as it will be when those commands take effect.
    const World& ahead() const { return ahead_; }
    /// What the next `act` will tell a driven team. It is valid until the loop is next used.
    const Situation& situation_for(Team team);
    const std::vector<Command>& commands() const { return commands_; }
    /// The robot that was taken last.
    std::optional<Hand> hand() const { return hands_.empty() ? std::nullopt : std::optional(hands_.back()); }
    /// The real robots that did not do as they were told, and why. They stand until `arm`.
    std::map<RobotId, std::string> stopped_robots() const { return supervisor_.stopped(); }
    /// Whether the supervisor is testing this robot, or keeps it still.
    bool is_held(RobotId id) const { return supervisor_.intervenes(id); }
    const Arming& arming() const { return arming_; }
    bool stopped() const { return stopped_; }
    bool is_driven(Team team) const { return strategies_[team] != nullptr; }
    bool is_real(RobotId id) const { return arena_->is_real(id); }
    bool has_real_robots(Team team) const;
    /// Whether the user has stopped the team's robots, or has yet to arm them.
    bool holds(Team team) const { return stopped_ || (has_real_robots(team) && !arming_.armed()); }
    const RefereeState& referee() const { return referee_.state(); }
    /// What explains a team's last decision, on the field. Empty while the referee has the robots.
    std::vector<Drawing> drawings(Team team) const;
    std::vector<Notice> take_notices() { return std::exchange(notices_, {}); }

private:
    World world_at_start() const;
    Driver* driver_of(RobotId id);
    void track(const Observation& observation);
    void supervise();
    Circumstances circumstances() const;
    void judge();
    void follow_referee();
    void line_up_robots();
    Squad squad_of(Team team);
    void place_what_is_simulated();
    void look_ahead();
    bool sits_out(RobotId id) const;
    void describe_for(Team team, const World& world);
    void command(Team team);
    Orders orders_for(Team team);
    const Hand* hand_of(RobotId id) const;
    WheelSpeeds way_to(Team team, const Player& player, const Pose& place) const;
    WheelSpeeds by_hand(const Hand& hand, const Player& player) const;
    WheelSpeeds made_safe(Team team, const Player& player, WheelSpeeds wanted);
    Swing swing_of(RobotId id) const;
    void strategy_failed(Team team, const std::exception& error);
    void world_jumped();
    void tell_strategies_of_jump();

    Setup setup_;
    Arena* arena_;
    PerTeam<Strategy*> strategies_;
    PerTeam<std::shared_ptr<const Scene>> scenes_;  ///< as each team sees it
    std::optional<ObstacleMap> obstacles_;
    ContactModel contacts_;
    Supervisor supervisor_{contacts_};
    Tracker tracker_;
    Referee referee_;
    Phase phase_ = Phase::playing;  ///< the referee's, when the loop last looked
    Side blue_side_;                ///< the same
    Arming arming_;
    bool stopped_ = false;
    std::vector<Hand> hands_;  ///< in the order in which they were taken
    /// By robot and whether it is real: what was learnt of a real robot outlasts a visit to the simulator.
    std::map<std::pair<RobotId, bool>, Driver> drivers_;
    PerRobot<bool> lost_;

    std::optional<Seconds> clock_offset_;  ///< the loop's time less the arena's
    bool tick_pending_ = false;
    bool fresh_ = false;  ///< this tick brought a picture
    Observation observation_;
    World ahead_;
    Situation situation_;
    std::vector<Supervisor::Subject> subjects_;
    std::vector<Vec2> ghosts_;
    std::vector<Command> commands_;
    std::vector<Notice> notices_;
};

}  // namespace mirobridge
