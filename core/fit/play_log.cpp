#include "core/fit/play_log.hpp"

namespace mirobridge {

const Pose* PlayFrame::pose_of(RobotId id) const {
    const auto robot = std::ranges::find(robots, id, &SeenRobot::id);
    return robot != robots.end() ? &robot->pose : nullptr;
}

const Command* PlayFrame::command_of(RobotId id) const {
    const auto command = std::ranges::find(commands, id, &Command::id);
    return command != commands.end() ? &*command : nullptr;
}

void PlayLog::add(const Observation& seen, std::span<const Command> commands) {
    // Longer than anything that looks back from a frame.
    constexpr Seconds interruption{5};
    Seconds time{};
    if (!frames_.empty()) {
        const Seconds elapsed = seen.time - frames_.back().source_time;
        if (follows_ && elapsed == Seconds(0)) return;
        const bool follows = follows_ && elapsed > Seconds(0) && elapsed < interruption;
        time = frames_.back().time + (follows ? elapsed : interruption);
    }
    frames_.push_back({time, seen.time, seen.ball, seen.robots, seen.unidentified, {commands.begin(), commands.end()}});
    follows_ = true;
}

void PlayLog::keep_only_last(Seconds duration) {
    while (!frames_.empty() && frames_.back().time - frames_.front().time > duration) frames_.pop_front();
}

Seconds PlayLog::duration() const {
    Seconds total{};
    for (std::size_t i = 1; i < frames_.size(); ++i) {
        if (const Seconds gap = frames_[i].time - frames_[i - 1].time; gap <= longest_frame_gap) total += gap;
    }
    return total;
}

std::size_t PlayLog::first_within(std::size_t index, Seconds span) const {
    const Seconds earliest = frames_[index].time - span;
    while (index > 0 && frames_[index - 1].time >= earliest) --index;
    return index;
}

ThrottleHistory PlayLog::throttles(RobotId id, std::size_t first, std::size_t last, Seconds delay) const {
    ThrottleHistory history;
    for (std::size_t i = first; i <= last; ++i) {
        const Command* command = frames_[i].command_of(id);
        history.add(frames_[i].time + delay, command != nullptr ? command->throttle : Throttle{});
    }
    return history;
}

}  // namespace mirobridge
