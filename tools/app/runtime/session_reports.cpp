#include "tools/app/runtime/session.hpp"

#include "tools/os/clock.hpp"

namespace mirobridge::runtime {
namespace {

constexpr std::size_t notices_kept = 8;

void trace_ball(const World& world, const Setup& setup, std::vector<Vec2>& path) {
    constexpr std::size_t most_points = 21;
    constexpr double resting = 0.03;  // m/s, which the tracker's noise stays under
    path.clear();
    for (std::optional<BallState> ball = world.ball; ball && path.size() < most_points;) {
        path.push_back(ball->position);
        if (length(ball->velocity) < resting) break;
        ball = predict_ball(*ball, setup.ball, setup.field, Snapshot::ball_path_step);
    }
}

bool is_hooked_up(const Roster& roster, RobotId id) {
    const Setup& setup = roster.setup;
    return (setup.scene ? setup.scene->find(id) != nullptr : id.number < setup.field.robots_per_team) &&
           std::ranges::any_of(roster.links, [&](const TeamLink& link) {
               return std::ranges::count(link.robots, id, &Hookup::id) > 0;
           });
}

}  // namespace

void Session::follow_up(const Audience& audience) {
    const PerTeam<bool> replaced = teams_.follow_up(*journal_, notices_);
    for (const Team team : both_teams) {
        if (replaced[team]) cast(team);
    }
    std::ranges::move(server_->take_notices(), std::back_inserter(notices_));
    if (has_hardware()) watch_hardware(audience);
    if (!journal_->cycle().commands.empty()) ++snapshot_.decisions;
    announce_state();
    report(audience);
    measure(audience);
    journal_->begin_next_cycle();
}

void Session::watch_hardware(const Audience& audience) {
    RealArena& real = *arenas_.real();
    Cycle& cycle = journal_->cycle();
    bool new_frame = cycle.saw_picture;
    if (mode_ == Mode::sim) {
        const Report report = real.idle();
        for (const std::string& text : report.faults) warn(text);
        for (const std::string& text : report.warnings) warn(text);
        cycle.radio.insert(cycle.radio.end(), real.written().begin(), real.written().end());
        new_frame = report.observation != nullptr;
    }
    if (!new_frame) return;
    meter_.count_frame();
    if (mode_ == Mode::real && !loop().world().robots.empty() && !loop().observation().reckoned)
        arenas_.shadow()->update(loop().world(), cycle.commands);
    for (const vision::View& view : real.views()) {
        if (audience.show_picture) audience.show_picture(view);
    }
}

void Session::announce_state() {
    const bool armed = loop().arming().armed();
    if (snapshot_.mode == mode_ && snapshot_.arming.armed() == armed && snapshot_.stopped == loop().stopped()) return;
    const char* state = armed ? "ARMED" : loop().stopped() ? "stopped" : mode_ == Mode::sim ? "playing" : "disarmed";
    notices_.push_back({Notice::Level::news, "Mode " + std::string(name(mode_)) + ", " + state});
}

void Session::report(const Audience& audience) {
    Cycle& cycle = journal_->cycle();
    std::ranges::move(journal_->take_notices(), std::back_inserter(notices_));
    cycle.notices.swap(notices_);
    for (const Notice& notice : cycle.notices) {
        if (audience.tell) audience.tell(notice);
        snapshot_.notices.push_back(notice);
        ++snapshot_.notices_told;
        if (snapshot_.notices.size() > notices_kept) snapshot_.notices.pop_front();
    }
    fill_snapshot();
    if (!audience.show && !audience.record) return;
    snapshot_.drawings = loop().drawings(lab_.team);
    trace_ball(snapshot_.world, setup(), snapshot_.ball_path);
    if (audience.show) audience.show(snapshot_);
    if (audience.record) audience.record(cycle, snapshot_);
}

void Session::measure(const Audience& audience) {
    const Cycle& cycle = journal_->cycle();
    const Seconds now = wall_time();
    const RealArena* real = arenas_.real();
    // After a switch, the moments are those of two arenas.
    const bool switched = std::ranges::any_of(
        cycle.during, [](const Input& input) { return std::holds_alternative<input::Enter>(input); });
    if (cycle.saw_picture && !switched) {
        const RealArena::Moments moments =
            mode_ == Mode::sim ? RealArena::Moments{observed_at_, observed_at_, acted_at_} : real->moments();
        snapshot_.health.latest = {{std::max(moments.picked_up - moments.taken, Seconds(0)),
                                    observed_at_ - moments.picked_up, tracked_at_ - observed_at_,
                                    moments.sent - tracked_at_, now - moments.sent}};
        meter_.count_step(cycle.observation, snapshot_.health.latest);
        if (audience.time) audience.time(snapshot_.health.latest);
    }
    if (!meter_.is_due(now)) return;
    if (real == nullptr) return meter_.renew(now, {}, {}, {}, snapshot_.health);
    meter_.renew(now, roster_.links, real->counters(), real->telemetry(), snapshot_.health);
}

void Session::fill_snapshot() {
    journal_->cycle().wall_time = wall_time();
    snapshot_.mode = mode_;
    snapshot_.has_hardware = has_hardware();
    snapshot_.arming = loop().arming();
    snapshot_.stopped = loop().stopped();
    snapshot_.paused = paused_;
    snapshot_.speed = in_our_simulator() ? speed_ : 1;
    snapshot_.in_hand = loop().hand() ? std::optional(loop().hand()->robot) : std::nullopt;
    for (const Team team : both_teams) snapshot_.loading[team] = teams_.loading(team);
    snapshot_.referee = loop().referee();

    // When the world jumps the tracker knows nothing for a cycle, which would show as a flicker, or stay while paused.
    const bool jumping = loop().world().robots.empty() && !loop().world().ball && in_our_simulator();
    snapshot_.world = staged_ ? *staged_ : jumping ? arenas_.our_simulator()->truth() : loop().world();
    snapshot_.world.time = loop().world().time;
    snapshot_.ahead = staged_ || jumping ? snapshot_.world : loop().ahead();
    list_robots();

    const sim::Shadow* shadow = arenas_.shadow();
    snapshot_.shadow.reset();
    if (mode_ == Mode::real && loop().arming().armed()) snapshot_.shadow = shadow->prediction();
    snapshot_.shadow_error = shadow != nullptr ? shadow->error() : std::nullopt;
}

void Session::list_robots() {
    snapshot_.robots.clear();
    std::map<RobotId, std::string> stopped = loop().stopped_robots();
    for (const Team team : both_teams) {
        for (RobotId id{team, 0}; loop().is_driven(team) && id.number < max_robots_per_team; ++id.number) {
            const bool real = loop().is_real(id);
            const RobotState* state = snapshot_.world.find(id);
            if (state == nullptr && !(real && is_hooked_up(roster_, id))) continue;
            const Body& body = setup().bodies[id];
            Snapshot::Robot robot{.id = id,
                                  .real = real,
                                  .gentle = real && lab_.control.gentle && !body.calibrated,
                                  .visibility = meter_.visibility(id)};
            if (stopped.contains(id)) robot.stop_cause = stopped.at(id);
            const auto command = std::ranges::find(loop().commands(), id, &Command::id);
            if (command != loop().commands().end()) {
                robot.wanted = command->wanted;
                robot.throttle = command->throttle;
            }
            if (state != nullptr && state->unseen_for < unseen_limit) {
                robot.measured = wheel_speeds(*state, body.model.track);
            }
            if (real && arenas_.real()->telemetry().contains(id)) {
                robot.battery = arenas_.real()->telemetry().at(id).battery;
            }
            snapshot_.robots.push_back(robot);
        }
    }
}

}  // namespace mirobridge::runtime
