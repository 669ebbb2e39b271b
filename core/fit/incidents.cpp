#include "core/fit/incidents.hpp"

#include <set>

namespace mirobridge {
namespace {

/// Without those that were seen only by mistake, for a moment.
std::set<RobotId> robots_seen_in(const PlayLog& log) {
    constexpr int least_pictures = 60;
    PerRobot<int> pictures{};
    std::set<RobotId> robots;
    for (const PlayFrame& frame : log.frames()) {
        for (const SeenRobot& robot : frame.robots) {
            if (++pictures[robot.id] == least_pictures) robots.insert(robot.id);
        }
    }
    return robots;
}

/// Adds each time, of at least `shortest`, over which `lasts(first frame, frame)` holds.
template <typename Lasts>
void add_incidents(const PlayLog& log, std::optional<RobotId> robot, Seconds shortest, Lasts lasts,
                   std::vector<Incident>& incidents) {
    const auto& frames = log.frames();
    for (std::size_t first = 0, last = 0; first < frames.size(); first = ++last) {
        if (!lasts(frames[first], frames[first])) continue;
        while (last + 1 < frames.size() && frames[last + 1].time - frames[last].time <= longest_frame_gap &&
               lasts(frames[first], frames[last + 1]))
            ++last;
        if (const Seconds duration = frames[last].time - frames[first].time; duration >= shortest)
            incidents.push_back({robot, frames[first].source_time, duration});
    }
}

std::vector<Incident> longest_first(std::vector<Incident> incidents) {
    std::ranges::stable_sort(incidents, std::greater{}, &Incident::duration);
    return incidents;
}

}  // namespace

std::vector<Incident> find_stalls(const PlayLog& log, const Setup& setup) {
    std::vector<Incident> stalls;
    for (const RobotId id : robots_seen_in(log)) {
        const double track = setup.bodies[id].model.track;
        const auto stands = [&](const PlayFrame& first, const PlayFrame& now) {
            constexpr double least_speed = 0.1;    // m/s
            constexpr double most_travel = 0.008;  // m
            const Command* command = now.command_of(id);
            const Pose* pose = now.pose_of(id);
            if (command == nullptr || pose == nullptr) return false;
            const Pose& start = *first.pose_of(id);
            return std::max(std::abs(command->wanted.left), std::abs(command->wanted.right)) > least_speed &&
                   distance(pose->position, start.position) + (pose->heading - start.heading).size() * track / 2 <
                       most_travel;
        };
        add_incidents(log, id, Seconds(1), stands, stalls);
    }
    return longest_first(stalls);
}

std::vector<Incident> find_lost_sightings(const PlayLog& log) {
    constexpr Seconds shortest{0.2};
    std::vector<Incident> lost;
    for (const RobotId id : robots_seen_in(log))
        add_incidents(
            log, id, shortest, [id](const PlayFrame&, const PlayFrame& now) { return now.pose_of(id) == nullptr; },
            lost);
    if (std::ranges::any_of(log.frames(), [](const PlayFrame& frame) { return frame.ball.has_value(); }))
        add_incidents(
            log, {}, shortest, [](const PlayFrame&, const PlayFrame& now) { return !now.ball; }, lost);
    return longest_first(lost);
}

}  // namespace mirobridge
