#include "core/safety/supervisor.hpp"

namespace mirobridge {
namespace {

using State = RobotSupervisor::State;

constexpr Seconds paths_kept{5};
constexpr Seconds absence_limit{1};

/// Whether it drove freely until about `since`, and has stood since then although it was told to drive on.
bool stopped_dead(const std::deque<Residual>& residuals, Seconds since) {
    constexpr double brisk = 0.15;  // m/s
    bool drove = false;
    bool told = false;
    for (const Residual& residual : residuals) {
        if (residual.to < since - Seconds(0.2)) continue;
        if (residual.contact != Contact::none || residual.speed_of(residual.nominal) < brisk) return false;
        drove |= residual.from < since && residual.speed_of(residual.measured) > brisk;
        told = residual.to > since + Seconds(0.15);
        if (residual.from >= since && agreement(residual.nominal, residuals.back().nominal) < 0) return false;
    }
    return drove && told;
}

}  // namespace

Supervisor::Verdict Supervisor::watch(const Observation& observation, const World& world,
                                      std::span<const Subject> subjects, PerTeam<bool> driven_teams, bool armed) {
    Verdict verdict;
    note_paths(observation);
    bool frozen = false;
    for (const Subject& subject : subjects) {
        Watched& watched = watched_[subject.id];
        frozen |= watched.picture.is_frozen(world.time, std::ranges::count(observation.repeated, subject.id) > 0,
                                            subject.driven);
        const State before = watched.supervisor.state();
        // A robot of the first pictures was not put down just now.
        watched.supervisor.see(paths_.at(subject.id).back(), armed && last_in_view_);
        if (armed && subject.residual) judge(subject, world, verdict);
        if (before != State::handled && watched.supervisor.state() == State::handled) {
            verdict.notices.push_back(
                {Notice::Level::news,
                 name(subject.id) + " seems to have been moved by hand, and waits until it has stood for a second"});
        }
    }
    look_for_teams(world, !subjects.empty(), driven_teams);
    if (!armed) return verdict;
    if (absence_) verdict.shared_fault = absence_;
    // Only real robots count: a simulated one is put back at each kick-off, and drives the same way again.
    frozen |= std::ranges::any_of(subjects, [&](const Subject& one) { return is_replayed(paths_.at(one.id)); });
    if (frozen) verdict.shared_fault = frozen_picture_message;
    if (!verdict.shared_fault) verdict.shared_fault = general_failure(world.time);
    if (!verdict.shared_fault && all_stood_still_at_once(world.time)) {
        verdict.shared_fault =
            "everything in the picture stood still at once; the picture is probably frozen, or the radio has failed";
    }
    return verdict;
}

WheelSpeeds Supervisor::allowed(RobotId id, WheelSpeeds wanted) const {
    const auto found = watched_.find(id);
    return found == watched_.end() ? wanted : found->second.supervisor.allowed(wanted);
}

const Probe* Supervisor::probe_of(RobotId id) const {
    const auto found = watched_.find(id);
    return found == watched_.end() ? nullptr : found->second.supervisor.probe();
}

bool Supervisor::intervenes(RobotId id) const {
    const auto found = watched_.find(id);
    return found != watched_.end() && found->second.supervisor.state() != State::driving;
}

std::map<RobotId, std::string> Supervisor::stopped() const {
    std::map<RobotId, std::string> causes;
    for (const auto& [id, watched] : watched_) {
        if (watched.supervisor.state() == State::stopped) causes[id] = name(id) + " " + watched.supervisor.cause();
    }
    return causes;
}

std::optional<std::string> Supervisor::refusal() const {
    return absence_;
}

void Supervisor::release() {
    last_stop_.reset();
    for (auto& [id, watched] : watched_) watched.supervisor.release();
}

void Supervisor::note_paths(const Observation& observation) {
    for (const SeenRobot& seen : observation.robots) paths_[seen.id].push_back({observation.time, seen.pose});
    for (auto& [id, path] : paths_) {
        while (!path.empty() && observation.time - path.front().time > paths_kept) path.pop_front();
    }
}

void Supervisor::look_for_teams(const World& world, bool any_subject, PerTeam<bool> driven_teams) {
    if (any_subject || !last_in_view_) last_in_view_ = world.time;
    absence_.reset();
    if (world.time - *last_in_view_ < absence_limit || (!driven_teams.blue && !driven_teams.yellow)) return;
    const Team team = driven_teams.blue ? Team::blue : Team::yellow;
    const bool both = driven_teams.blue && driven_teams.yellow;
    const auto is_other = [&](const RobotState& robot) { return robot.id.team != team; };
    absence_ = "no " + (both ? "" : std::string(name(team)) + " ") + "robot is in view";
    if (!both && std::ranges::any_of(world.robots, is_other))
        *absence_ += "; if yours are the " + std::string(name(other(team))) + " ones, change `team` in the lab file";
    else
        *absence_ += "; put the robots on the field, and check the light and the taught tops";
}

void Supervisor::judge(const Subject& subject, const World& world, Verdict& verdict) {
    RobotSupervisor& robot = watched_[subject.id].supervisor;
    const Residual& residual = *subject.residual;
    const bool was_stopped = robot.state() == State::stopped;
    const bool blocked = residual.contact != Contact::none &&
                         contacts_->blocks(*world.find(subject.id), residual.nominal, subject.track, world);
    robot.judge(residual, {blocked, subject.calibrated, subject.speed_limit});
    const bool just_stopped = !was_stopped && robot.state() == State::stopped;
    if (verdict.shared_fault || robot.obeys(world.time)) return;

    if (!was_stopped) verdict.shared_fault = mix_up(subject);
    if (!verdict.shared_fault && robot.runs_away()) {
        verdict.shared_fault = name(subject.id) +
                               " drives on when it is told to stop; check `team`, which body is under which top, the "
                               "radio, and that nothing else controls it";
    }
    if (verdict.shared_fault || !just_stopped) return;
    const std::string cause = name(subject.id) + " " + robot.cause();
    last_stop_ = {world.time, cause};
    if (watched_.size() == 1) {
        verdict.shared_fault = cause;
    } else {
        verdict.notices.push_back({Notice::Level::fault, cause + ". It stays stopped until you arm again"});
    }
}

/// Once one robot has been stopped, a second that fails while none obeys shows that the cause is not its own.
std::optional<std::string> Supervisor::general_failure(Seconds now) {
    const auto failing = std::ranges::count_if(watched_, [](const auto& one) {
        return one.second.supervisor.is_failing() && one.second.supervisor.state() != State::stopped;
    });
    const bool is_recent = last_stop_ && now - last_stop_->first < Seconds(4);
    if ((failing == 0 && !is_recent) || any_obeys(now)) return std::nullopt;
    for (auto& [id, watched] : watched_) watched.supervisor.doubt();
    if (!is_recent || failing + std::ssize(stopped()) < 2) return std::nullopt;
    return "no robot follows its commands, so check the radio, `team` and the camera too; " + last_stop_->second;
}

/// Whether another robot does what this one is told.
std::optional<std::string> Supervisor::mix_up(const Subject& subject) const {
    const RobotSupervisor& robot = watched_.at(subject.id).supervisor;
    const std::deque<Residual>& told = robot.residuals();
    if (agreement_of(paths_.at(subject.id), told, subject.track) > 0.6) return std::nullopt;
    std::optional<RobotId> follower;
    std::optional<RobotId> uncommanded;
    double best = 0.8;
    for (const auto& [id, path] : paths_) {
        // Two robots may be told much the same, and an opponent may do the same by chance. So one of the two has to
        // be at fault already.
        const auto other = watched_.find(id);
        const bool is_ours = other != watched_.end();
        const bool moves_untold = is_ours && other->second.supervisor.moves_untold();
        if (id == subject.id || (!robot.is_failing() && !moves_untold)) continue;
        const std::optional<double> follows = agreement_of(path, told, subject.track);
        const bool is_excused = is_ours
                                    ? agreement_of(path, other->second.supervisor.residuals(), subject.track) > 0.6 ||
                                          other->second.supervisor.obeys(told.back().to)
                                    : any_obeys(told.back().to);
        if (is_excused) continue;
        if (robot.is_failing() && moves_untold) uncommanded = id;
        if (!(follows > best)) continue;
        best = *follows;
        follower = id;
    }
    if (!follower && uncommanded) {
        return name(subject.id) + " does not follow its commands, and " + name(*uncommanded) +
               " moves without any; check the radio and `team`, then run `calibrate motors --pair-only`";
    }
    if (!follower) return std::nullopt;
    const std::string finding = name(*follower) + " follows the commands for " + name(subject.id);
    if (follower->team != subject.id.team && watched_.contains(*follower))
        return finding + "; check `team`, and which radio reaches which team";
    if (follower->team != subject.id.team)
        return finding + "; if your robots are the " + std::string(name(follower->team)) +
               " ones, change `team` in the lab file";
    return finding + "; their tops or radio addresses are probably exchanged. Run `calibrate motors --pair-only`";
}

/// For a frozen picture that is not repeated exactly, as from another program or through a video codec.
bool Supervisor::all_stood_still_at_once(Seconds now) const {
    const Seconds since = now - Seconds(0.3);
    bool exactly = true;
    for (const auto& [id, path] : paths_) {
        for (auto pose = path.rbegin(); pose != path.rend() && pose->time >= since; ++pose) {
            const Travel travel = travel_between(pose->pose, path.back().pose, DriveModel{}.track);
            if (travel.furthest() > 0.003) return false;
            exactly &= travel.furthest() == 0;
        }
    }
    const auto was_driven = [&](const auto& one) {
        const std::deque<Residual>& residuals = one.second.supervisor.residuals();
        return !residuals.empty() && std::ranges::all_of(residuals, [&](const Residual& residual) {
            return residual.to < since - Seconds(0.1) || residual.throttle != Throttle{};
        });
    };
    const auto count = std::ranges::count_if(
        watched_, [&](const auto& one) { return stopped_dead(one.second.supervisor.residuals(), since); });
    // One robot alone may have met a hand, or a robot that the camera misses.
    return count >= (exactly ? 1 : 2) ||
           (exactly && last_changed_together() && std::ranges::any_of(watched_, was_driven));
}

/// Whether there are several robots, and one picture was the last in which any of their poses was new.
bool Supervisor::last_changed_together() const {
    std::vector<Seconds> changes;
    for (const auto& [id, path] : paths_) {
        const auto change = std::adjacent_find(
            path.rbegin(), path.rend(),
            [](const TimedPose& later, const TimedPose& earlier) { return later.pose != earlier.pose; });
        if (!path.empty()) changes.push_back(change != path.rend() ? change->time : Seconds(-1));
    }
    return changes.size() > 1 && changes.front() >= Seconds(0) &&
           std::ranges::count(changes, changes.front()) == std::ssize(changes);
}

bool Supervisor::any_obeys(Seconds now) const {
    return std::ranges::any_of(watched_, [&](const auto& one) { return one.second.supervisor.obeys(now); });
}

}  // namespace mirobridge
