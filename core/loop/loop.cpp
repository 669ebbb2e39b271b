#include "core/loop/loop.hpp"

#include "core/loop/situation.hpp"
#include "core/loop/way_to_place.hpp"
#include "core/referee/kick_off.hpp"
#include "core/strategy/avoidance.hpp"

namespace mirobridge {

Loop::Loop(const Setup& setup, Arena& arena, PerTeam<Strategy*> strategies)
    : setup_(setup),
      arena_(&arena),
      strategies_(strategies),
      contacts_(setup.field, setup.scene.get()),
      tracker_(setup.field, setup.ball, setup.sensing),
      referee_(setup.field, setup.rules, setup.blue_side),
      blue_side_(setup.blue_side),
      situation_{.field = setup.field, .ball_model = setup.ball} {
    if (setup.scene) {
        for (const Team team : both_teams)
            scenes_[team] = std::make_shared<const Scene>(seen_by(*setup.scene, team, referee().side_of(team)));
        obstacles_.emplace(setup.field, setup.scene->obstacles);
    }
    referee_.set_robots_real(has_real_robots(Team::blue) || has_real_robots(Team::yellow));
    arena_->enter(world_at_start());
}

bool Loop::sense(const Report& report) {
    tick_pending_ = true;
    for (const std::string& cause : report.faults) fault(cause);
    for (const std::string& warning : report.warnings) notices_.push_back({Notice::Level::warning, warning});
    fresh_ = report.observation != nullptr;
    if (!fresh_) return false;
    track(*report.observation);
    supervise();
    return true;
}

void Loop::act() {
    commands_.clear();
    if (!std::exchange(tick_pending_, false)) return;
    if (fresh_) {
        look_ahead();
        for (const Team team : both_teams) command(team);
    }
    arena_->drive(commands_);
    if (fresh_ && !setup_.scene) judge();
}

void Loop::switch_to(Arena& arena) {
    arena_->leave();
    arming_.disarm();
    tick_pending_ = false;
    arena_ = &arena;
    arena_->enter(world().robots.empty() ? world_at_start() : world());
    referee_.set_robots_real(has_real_robots(Team::blue) || has_real_robots(Team::yellow));
    supervisor_.restart();
    if (!setup_.scene) referee_.rule({Ruling::Kind::line_up_again});
    clock_offset_.reset();
    for (auto& entry : drivers_) entry.second.restart();
    world_jumped();
}

void Loop::arm() {
    stopped_ = false;
    supervisor_.release();
    if (arming_.armed()) return;
    if (!has_real_robots(Team::blue) && !has_real_robots(Team::yellow)) return;
    std::optional<std::string> refusal = supervisor_.refusal();
    if (!refusal) refusal = arena_->arm();
    if (refusal) {
        notices_.push_back({Notice::Level::warning, "Not armed: " + *refusal});
    } else {
        arming_.arm();
    }
}

void Loop::stop() {
    stopped_ = true;
    arena_->disarm();
    if (arming_.armed()) arming_.disarm();
}

void Loop::rule(const Ruling& ruling) {
    if (setup_.scene) return notices_.push_back({Notice::Level::warning, "A scene has no referee"});
    if (const std::optional<std::string> refusal = referee_.rule(ruling)) {
        notices_.push_back({Notice::Level::warning, "The referee cannot do that: " + *refusal});
    }
    follow_referee();
}

bool Loop::place(const World& world) {
    if (!arena_->place(world)) return false;
    for (auto& [key, driver] : drivers_) {
        if (!key.second) driver.restart();
    }
    world_jumped();
    return true;
}

void Loop::set_rules(const Rules& rules) {
    setup_.rules = rules;
    referee_.set_rules(rules);
}

void Loop::set_hand(const std::optional<Hand>& hand) {
    if (!hands_.empty() && !hand) hands_.pop_back();
    for (Hand& earlier : hands_) earlier = {earlier.robot};
    if (!hand) return;
    std::erase(hands_, Hand{hand->robot});
    hands_.push_back(*hand);
}

const Hand* Loop::hand_of(RobotId id) const {
    const auto hand = std::ranges::find(hands_, id, &Hand::robot);
    return hand == hands_.end() ? nullptr : &*hand;
}

const Situation& Loop::situation_for(Team team) {
    look_ahead();
    describe_for(team, ahead_);
    return situation_;
}

bool Loop::has_real_robots(Team team) const {
    for (RobotId id{team, 0}; id.number < max_robots_per_team; ++id.number) {
        if (arena_->is_real(id)) return true;
    }
    return false;
}

std::vector<Drawing> Loop::drawings(Team team) const {
    if (strategies_[team] == nullptr || referee().phase != Phase::playing) return {};
    std::vector<Drawing> drawings = strategies_[team]->drawings();
    for (Drawing& drawing : drawings) {
        drawing.at = drawing.at * forward(referee().side_of(team));
        drawing.to = drawing.to * forward(referee().side_of(team));
    }
    return drawings;
}

World Loop::world_at_start() const {
    return setup_.scene ? start_of(*setup_.scene) : kick_off_world(setup_.field, blue_side_, Team::blue);
}

Driver* Loop::driver_of(RobotId id) {
    if (strategies_[id.team] == nullptr) return nullptr;
    const bool real = arena_->is_real(id);
    const Feedback feedback = !real                                           ? Feedback::simulated
                              : arena_->is_dry_run() || observation_.reckoned ? Feedback::none
                                                                              : Feedback::live;
    return &drivers_.try_emplace({id, real}, setup_.bodies[id], feedback, setup_.sensing.delay, setup_.control)
                .first->second;
}

void Loop::track(const Observation& observation) {
    const Seconds before = world().time;
    if (!clock_offset_) clock_offset_ = before - observation.time;
    observation_ = observation;
    observation_.time += *clock_offset_;
    tracker_.update(observation_, [this, before](const RobotState& robot) {
        const Driver* driver = driver_of(robot.id);
        return driver != nullptr ? driver->expected(robot, before, observation_.time) : std::nullopt;
    });
}

void Loop::supervise() {
    const PerTeam<bool> driven{is_driven(Team::blue) && has_real_robots(Team::blue),
                               is_driven(Team::yellow) && has_real_robots(Team::yellow)};
    if (observation_.reckoned || (!driven.blue && !driven.yellow)) return;
    subjects_.clear();
    for (const SeenRobot& seen : observation_.robots) {
        const RobotState* robot = world().find(seen.id);
        const bool believed = robot != nullptr && robot->unseen_for == Seconds(0);
        Driver* driver = believed && arena_->is_real(seen.id) ? driver_of(seen.id) : nullptr;
        if (driver == nullptr) continue;
        subjects_.push_back({seen.id, driver->is_driving(), driver->is_calibrated(), driver->model().track,
                             driver->gentle_limit(),
                             driver->watch(observation_.time, seen.pose, contacts_.contact_of(*robot, world()))});
        if (const auto finding = driver->take_finding())
            notices_.push_back({Notice::Level::warning, name(seen.id) + " " + *finding});
    }
    if (arena_->is_dry_run()) return;
    Supervisor::Verdict verdict = supervisor_.watch(observation_, world(), subjects_, driven, arming_.armed());
    std::ranges::move(verdict.notices, std::back_inserter(notices_));
    if (verdict.shared_fault) fault(*verdict.shared_fault);
}

Circumstances Loop::circumstances() const {
    Circumstances circumstances{.paused = stopped_, .ball_simulated = !arena_->ball_is_real()};
    circumstances.all_simulated = circumstances.ball_simulated;
    for (const RobotState& robot : world().robots) {
        if (!arena_->is_real(robot.id)) continue;
        circumstances.all_simulated = false;
        const Strategy* strategy = strategies_[robot.id.team];
        if (strategy == nullptr) continue;
        circumstances.paused |= !arming_.armed();
        circumstances.drives_to_place[robot.id] = hand_of(robot.id) == nullptr && strategy->lines_up();
    }
    // A ball that nobody is playing for is not stuck, and a script's robots are left where it has driven them.
    const auto plays = [&](Team team) { return strategies_[team] != nullptr && strategies_[team]->lines_up(); };
    circumstances.paused |= referee().period == Period::free_play && std::ranges::none_of(both_teams, plays);
    return circumstances;
}

void Loop::judge() {
    referee_.judge(world(), circumstances());
    follow_referee();
    // A real robot that is put on the field late needs a place too.
    const auto has_no_place = [&](const RobotState& robot) { return referee().line_up.find(robot.id) == nullptr; };
    if (referee_.needs_line_up() || (phase_ == Phase::placing && std::ranges::any_of(world().robots, has_no_place))) {
        line_up_robots();
    }
}

void Loop::follow_referee() {
    for (std::string& news : referee_.take_update()) notices_.push_back({Notice::Level::news, std::move(news)});
    const RefereeState& state = referee();
    if (std::exchange(blue_side_, state.blue_side) != state.blue_side) tell_strategies_of_jump();
    if (std::exchange(phase_, state.phase) == Phase::playing || phase_ != Phase::playing) return;
    // Real robots on their way to their places may have knocked a simulated ball off its own.
    constexpr double knocked = 0.02;  // m
    const bool restarts = !state.outside && !state.line_up.robots.empty() && state.since_restart == Seconds(0);
    if (restarts && world().ball && distance(world().ball->position, state.call->ball) > knocked)
        place_what_is_simulated();
    tell_strategies_of_jump();
}

void Loop::line_up_robots() {
    const PerTeam<Squad> squads{squad_of(Team::blue), squad_of(Team::yellow)};
    referee_.set_line_up(line_up(setup_.field, setup_.rules, referee(), squads));
    place_what_is_simulated();
}

Squad Loop::squad_of(Team team) {
    Squad squad;
    for (const RobotState& robot : world().robots) {
        if (robot.id.team == team) squad.numbers.push_back(robot.id.number);
    }
    // Simulated robots that sat out a kick of a shoot-out come back.
    for (RobotId id{team, 0}; id.number < setup_.field.robots_per_team; ++id.number) {
        const bool short_handed = std::ssize(squad.numbers) < setup_.field.robots_per_team;
        if (short_handed && !arena_->is_real(id) && world().find(id) == nullptr) squad.numbers.push_back(id.number);
    }
    std::ranges::sort(squad.numbers);
    if (strategies_[team] == nullptr) return squad;
    describe_for(team, world());
    try {
        squad.wishes = strategies_[team]->places_for(situation_, *situation_.game.restart);
    } catch (const std::exception& error) {
        strategy_failed(team, error);
    }
    return squad;
}

void Loop::place_what_is_simulated() {
    const LineUp& line_up = referee().line_up;
    World placed{.ball = BallState{referee().call->ball}};
    for (const SeenRobot& robot : line_up.robots) {
        if (!line_up.benched[robot.id]) placed.robots.push_back({{robot.pose}, robot.id});
    }
    place(placed);
}

void Loop::look_ahead() {
    const Seconds delay = setup_.control.predict ? setup_.sensing.delay : Seconds(0);
    ahead_ = world();
    if (ahead_.ball) ahead_.ball = predict_ball(*ahead_.ball, setup_.ball, setup_.field, delay);
    for (Stranger& stranger : ahead_.strangers) stranger.position += stranger.velocity * delay.count();
    for (RobotState& robot : ahead_.robots) {
        const Driver* driver = driver_of(robot.id);
        static_cast<Motion&>(robot) = driver != nullptr ? driver->ahead(robot, ahead_.time) : coasted(robot, delay);
    }
}

bool Loop::sits_out(RobotId id) const {
    return referee().phase != Phase::placing && referee().line_up.benched[id];
}

void Loop::describe_for(Team team, const World& world) {
    describe(world, team, referee().side_of(team), situation_);
    situation_.game = referee_.game_for(team);
    situation_.scene = scenes_[team];
    std::erase_if(situation_.players, [&](const Player& player) { return sits_out({team, player.number}); });
    for (Player& player : situation_.players) {
        const Driver& driver = *driver_of({team, player.number});
        player.limits = driver.limits();
        player.strength = std::min(driver.model().left.strength, driver.model().right.strength);
    }
}

void Loop::command(Team team) {
    if (strategies_[team] == nullptr) return;
    describe_for(team, ahead_);
    const Orders orders = orders_for(team);
    for (const Player& player : situation_.players) {
        const RobotId id{team, player.number};
        const Hand* hand = hand_of(id);
        const WheelSpeeds wanted =
            made_safe(team, player, hand != nullptr ? by_hand(*hand, player) : orders[player.number]);
        const Probe* probe = supervisor_.probe_of(id);
        const Throttle throttle = probe != nullptr && wanted == probe->wheels()
                                      ? driver_of(id)->command_plainly(ahead_.time, wanted, probe->boost())
                                      : driver_of(id)->command(ahead_.time, player, wanted);
        commands_.push_back({id, wanted, throttle, swing_of(id)});
    }
    for (const RobotState& robot : ahead_.robots) {
        if (robot.id.team != team || !sits_out(robot.id)) continue;
        commands_.push_back({robot.id, {}, driver_of(robot.id)->command(ahead_.time, robot, {})});
    }
}

Orders Loop::orders_for(Team team) {
    Orders orders{};
    if (referee().phase == Phase::placing && strategies_[team]->lines_up()) {
        for (const Player& player : situation_.players) {
            const Pose* place = referee().line_up.find({team, player.number});
            if (place != nullptr) orders[player.number] = way_to(team, player, *place);
        }
        return orders;
    }
    // A strategy that does not line up plays no game, and in free play it is left to it.
    const bool left_to_it = referee().phase == Phase::placing && referee().period == Period::free_play;
    if (referee().phase != Phase::playing && !left_to_it) return orders;
    try {
        return strategies_[team]->decide(situation_);
    } catch (const std::exception& error) {
        strategy_failed(team, error);
        return orders;
    }
}

WheelSpeeds Loop::way_to(Team team, const Player& player, const Pose& place) const {
    return way_to_place(situation_, player,
                        referee().side_of(team) == Side::right ? turned_about_centre(place) : place);
}

WheelSpeeds Loop::by_hand(const Hand& hand, const Player& player) const {
    return hand.destination ? way_to(hand.robot.team, player, *hand.destination) : hand.wheels;
}

WheelSpeeds Loop::made_safe(Team team, const Player& player, WheelSpeeds wanted) {
    const RobotId id{team, player.number};
    const bool real = arena_->is_real(id);
    const bool lost = ahead_.find(id)->unseen_for >= unseen_limit - Seconds(1e-6);
    if (lost != std::exchange(lost_[id], lost) && lost && arming_.armed()) {
        notices_.push_back({Notice::Level::warning, name(id) + " is out of sight, and stops until it is seen"});
    }
    if (stopped_ || lost || (real && !arming_.armed())) return {};
    if (!std::isfinite(wanted.left) || !std::isfinite(wanted.right)) return {};
    if (!real) return wanted;
    wanted = supervisor_.allowed(id, wanted);

    // A simulated robot cannot push a real one back, so the real one has to give way.
    const double sign = forward(referee().side_of(team));
    ghosts_.clear();
    for (const RobotState& robot : ahead_.robots) {
        if (!arena_->is_real(robot.id)) ghosts_.push_back(robot.pose.position * sign);
    }
    wanted = keep_clear(player, wanted, ghosts_, 1.55 * setup_.field.robot_size);
    if (!setup_.scene || observation_.reckoned) return wanted;
    // A scene's obstacles need not stand on the real field, and those that do are not to be rammed.
    const SceneRobot* listed = setup_.scene->find(id);
    const double radius = listed != nullptr ? listed->radius() : setup_.field.robot_size / std::numbers::sqrt2;
    return keep_off(ahead_.find(id)->pose, player.limits, wanted, *obstacles_, radius);
}

Swing Loop::swing_of(RobotId id) const {
    const SceneRobot* robot = setup_.scene ? setup_.scene->find(id) : nullptr;
    if (robot == nullptr || !robot->leg || stopped_) return {};
    const Swing swing = hand_of(id) != nullptr ? hand_of(id)->swing : strategies_[id.team]->swing_of(id.number);
    return std::isfinite(swing.to) && std::isfinite(swing.speed) ? swing : Swing{};
}

void Loop::strategy_failed(Team team, const std::exception& error) {
    if (!std::exchange(stopped_, true)) fault("the " + std::string(name(team)) + " strategy failed: " + error.what());
}

void Loop::world_jumped() {
    tracker_.restart();
    referee_.world_jumped();
    tell_strategies_of_jump();
}

void Loop::tell_strategies_of_jump() {
    for (const Team team : both_teams) {
        if (strategies_[team] != nullptr) strategies_[team]->world_jumped();
    }
}

void Loop::fault(const std::string& cause) {
    arena_->disarm();
    arming_.fault(cause);
    notices_.push_back({Notice::Level::fault, cause});
}

}  // namespace mirobridge
