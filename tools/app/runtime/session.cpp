#include "tools/app/runtime/session.hpp"

#include <thread>

#include "config/scene_file.hpp"
#include "core/error.hpp"
#include "tools/app/runtime/test_settings.hpp"
#include "tools/os/clock.hpp"

namespace mirobridge::runtime {
namespace {

bool has_no_deadlines(const config::Lab& lab, const SessionSettings& settings) {
    return in_lockstep(lab) || (lab.network.lockstep && settings.mode == Mode::sim && !settings.attended);
}

bool names_hardware(const config::Lab& lab) {
    return config::is_blind(lab) ? lab.radio.is_named : !lab.cameras.front().capture.source.empty();
}

}  // namespace

Session::Session(config::Lab lab, SessionSettings settings)
    : lab_(std::move(lab)),
      settings_(std::move(settings)),
      roster_(make_roster(lab_)),
      mode_(settings_.mode),
      hardware_mode_(mode_ == Mode::mixed ? Mode::mixed : Mode::real),
      teams_(lab_, has_no_deadlines(lab_, settings_) ? programs::Pace::lockstep : programs::Pace::live),
      arenas_(lab_, roster_, settings_.seed),
      arm_when_ready_(settings_.arm && mode_ != Mode::sim) {
    roster_.setup.rules = with_time_to_place(settings_.rules.value_or(Rules{}));
    choose_teams();
    for (const TeamLink& link : roster_.links) {
        for (const StaleRobot& robot : link.stale) warn(robot.advice);
    }
    if (mode_ != Mode::sim) {
        arenas_.open_hardware(settings_.arm, notices_);
        const auto refusal = settings_.arm ? refusal_of_test_settings(lab_, settings_of(roster_.links)) : std::nullopt;
        if (refusal) throw Error(*refusal);
    } else if (may_be_real()) {
        try {
            arenas_.open_hardware(false, notices_);
        } catch (const Error& error) {
            warn(std::string("Only the simulator for now: ") + error.what());
        }
    }
    journal_.emplace(roster_.setup, mode_, arenas_[mode_]);
    for (const Team team : both_teams) cast(team);
    start_referee();
    snapshot_.team = lab_.team;
    snapshot_.rules = roster_.setup.rules.name;
    snapshot_.health.delay = roster_.setup.sensing.delay;
}

Session::Ending Session::run(const Requests& requests, const Audience& audience) {
    os::RealTimePriority priority;
    while (true) {
        if (has_hardware() && !is_in_lockstep() && priority.is_due(wall_time())) {
            priority.renew(wall_time(), processor_time(), arenas_.real()->frame_path());
        }
        keep_pace();
        play_cycle(requests);
        if (ending_) break;
        follow_up(audience);
    }
    arenas_[mode_].leave();
    // The last tick is not answered, so it is no part of the account. What ended it is.
    Cycle& last = journal_->cycle();
    last.ticked = last.saw_picture = false;
    last.during.clear();
    last.notices = journal_->take_notices();
    fill_snapshot();
    if (audience.record) audience.record(last, snapshot_);

    for (const std::string& line : server_->drop_totals()) {
        if (audience.tell) audience.tell({Notice::Level::warning, line});
    }
    if (ending_ == Ending::finished) check_for_failure(audience);
    return *ending_;
}

bool Session::may_be_real() const {
    return settings_.mode != Mode::sim || (settings_.attended && names_hardware(lab_));
}

bool Session::is_in_lockstep() const {
    return has_no_deadlines(lab_, settings_);
}

void Session::choose_teams() {
    const bool clients = settings_.serve.takes_commands();
    // Real opponents move only if the user says how they are to play.
    if (settings_.opponent.empty() && !clients) roster_.links.resize(1);
    const bool by_scene = settings_.strategy.empty() && !clients && lab_.scene;
    if (by_scene) settings_.strategy = lab_.scene->strategy;
    if (settings_.strategy.empty() && !clients) settings_.strategy = "default";
    // In FIRASim the other team may be a client of its own.
    if (settings_.opponent.empty() && !clients && arenas_.our_simulator() != nullptr)
        settings_.opponent = lab_.scene ? "still" : "chaser";
    if (!settings_.strategy.empty())
        teams_.load(lab_.team, by_scene ? "the scene's strategy" : "--strategy", settings_.strategy);
    if (!settings_.opponent.empty()) teams_.load(other(lab_.team), "--opponent", settings_.opponent);

    server_.emplace(lab_, roster_.setup, settings_.serve,
                    PerTeam<bool>{teams_.strategy(Team::blue) != nullptr, teams_.strategy(Team::yellow) != nullptr});
}

void Session::start_referee() {
    if (lab_.scene && settings_.rules) throw UsageError("a scene has no referee; leave out --rules, or the scene");
    if (settings_.rules) journal_->rule({Ruling::Kind::start_match, lab_.team});
    if (lab_.network.referee != config::NetworkSettings::Referee::outside) return;
    journal_->rule({Ruling::Kind::hand_over});
    journal_->rule({Ruling::Kind::await_first_call});
    notices_.push_back({Notice::Level::news, "Waiting for the outside referee to say game on"});
}

void Session::cast(Team team) {
    const bool in_reach = team == lab_.team || mode_ != Mode::real || roster_.links.size() > 1;
    input::Cast cast{team};
    Strategy* strategy = nullptr;
    if (in_reach && teams_.strategy(team) != nullptr) {
        cast = teams_.cast(team);
        strategy = teams_.strategy(team);
    } else if (in_reach && server_->team(team) != nullptr) {
        cast = {team, input::Cast::Kind::outside, "a network client"};
        strategy = server_->team(team);
    }
    journal_->cast(cast, strategy);
    snapshot_.strategies[team] = cast.name;
}

/// A camera or FIRASim sets its own pace, unless it is a video that waits for us.
void Session::keep_pace() {
    const bool can_wait = in_our_simulator() ? lab_.network.lockstep : mode_ != Mode::sim && in_lockstep(lab_);
    if (can_wait && settings_.serve.takes_commands() && !paused_) return server_->await_answers(loop().referee());
    if (!in_our_simulator()) return;
    constexpr Seconds longest_catch_up{0.1};
    const Seconds now = wall_time();
    next_tick_ = std::max(next_tick_ + sim::SimArena::period / (paused_ ? 1 : speed_), now - longest_catch_up);
    std::this_thread::sleep_for(next_tick_ - now);
}

void Session::play_cycle(const Requests& requests) {
    const bool ticks = !paused_ || steps_wanted_ > 0;
    steps_wanted_ = std::max(steps_wanted_ - 1, 0);
    if (ticks) sense();
    serve(requests);
    if (!ending_ && is_over()) ending_ = Ending::finished;
    if (ending_ || !ticks) return;
    journal_->deliver(*server_);
    teams_.prepare(loop());
    journal_->act();
    acted_at_ = wall_time();
    if (journal_->cycle().saw_picture) server_->publish(loop());
}

void Session::sense() {
    if (staged_) journal_->place(*std::exchange(staged_, std::nullopt));
    const bool played_out = mode_ != Mode::sim && arenas_.real()->played_out();
    const Report report = arenas_[mode_].observe();
    observed_at_ = wall_time();
    if (mode_ != Mode::sim && arenas_.real()->played_out() && !played_out) {
        video_end_ = {loop().arming(), loop().arming().faults() + 1};
    }
    const std::size_t stopped_robots = loop().stopped_robots().size();
    const int faults = loop().arming().faults();
    const bool saw_picture = journal_->sense(report);
    tracked_at_ = wall_time();
    if (mode_ != Mode::sim) journal_->cycle().radio = arenas_.real()->written();
    if (loop().arming().faults() > faults || loop().stopped_robots().size() > stopped_robots) {
        arm_when_ready_ = false;
        last_upset_ = tracked_at_;
    }
    if (saw_picture) last_picture_ = tracked_at_;
    if (saw_picture && std::exchange(arm_when_ready_, false)) journal_->arm();
}

bool Session::is_over() {
    const bool cannot_be_mended = !settings_.attended || (mode_ != Mode::sim && !last_picture_);
    if (cannot_be_mended && arenas_.failure(mode_)) return true;
    if (!settings_.attended && loop().referee().phase == Phase::over) return true;
    // With no pictures the loop's time stands still, but the user's does not.
    const Cycle& cycle = journal_->cycle();
    const bool blind = cycle.ticked && !cycle.saw_picture && last_picture_ && !in_lockstep(lab_);
    const Seconds elapsed = loop().world().time + (blind ? wall_time() - *last_picture_ : Seconds(0));
    return settings_.duration && elapsed > *settings_.duration - Seconds(1e-6);
}

void Session::check_for_failure(const Audience& audience) {
    const std::optional<std::string> blindness = arenas_.failure(mode_);
    if (mode_ == Mode::sim && blindness) throw Error(*blindness);
    const bool played_out = mode_ != Mode::sim && arenas_.real()->played_out();
    const bool nothing_since = played_out && video_end_ && video_end_->faults == loop().arming().faults();
    const Arming& arming = nothing_since ? video_end_->before : loop().arming();
    if (arming.state() == Arming::State::faulted) throw Error(arming.cause());
    if (const auto stopped = loop().stopped_robots(); !stopped.empty()) throw Error(stopped.begin()->second);
    if (const std::optional<std::string> failure = teams_.failure()) throw Error(*failure);
    if (played_out && audience.tell) audience.tell({Notice::Level::news, *blindness});
}

}  // namespace mirobridge::runtime
