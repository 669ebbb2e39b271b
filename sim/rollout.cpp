#include "sim/rollout.hpp"

#include "core/fit/episode_start.hpp"
#include "sim/simulator.hpp"

namespace mirobridge::sim {

std::vector<Track> roll_out(const Episode& episode, const PlayLog& log, const Setup& setup) {
    constexpr Seconds between_samples{0.06};
    World start = start_of(episode, log, setup);
    std::vector<Track> tracks(start.ball ? 1 : 0);
    PerRobot<ThrottleHistory> sent;
    for (const RobotId id : episode.robots) {
        sent[id] = log.throttles(id, log.first_within(episode.first, speed_loop_memory), episode.last, {});
        tracks.push_back({id});
    }
    // No episode is played in a goal.
    if (!start.ball) start.ball = BallState{{setup.field.half_length() + setup.field.goal.depth, 0}};
    Simulator simulator(setup, setup.sensing.delay, 0);
    simulator.restart(start, sent);

    for (std::size_t i = episode.first + 1; i <= episode.last; ++i) {
        const PlayFrame& frame = log.frames()[i];
        if (frame.time - simulator.time() < between_samples && i < episode.last) continue;
        simulator.advance(frame.time - simulator.time());
        const World now = simulator.truth();
        for (Track& track : tracks) {
            if (track.robot && frame.pose_of(*track.robot) == nullptr) continue;
            const Pose seen = track.robot ? *frame.pose_of(*track.robot) : Pose{*frame.ball};
            const Motion motion = track.robot ? static_cast<const Motion&>(*now.find(*track.robot))
                                              : Motion{{now.ball->position}, now.ball->velocity};
            const double lag = setup.sensing.shutter_lag(seen.position).count();
            track.samples.push_back({frame.time - start.time,
                                     seen,
                                     {motion.pose.position + motion.velocity * lag,
                                      motion.pose.heading + Angle::from_radians(motion.spin * lag)}});
        }
    }
    return tracks;
}

double final_miss(const std::vector<Track>& tracks) {
    if (!tracks.front().robot) return tracks.front().samples.back().miss();
    double worst = 0;
    for (const Track& track : tracks) worst = std::max(worst, track.samples.back().miss());
    return worst;
}

}  // namespace mirobridge::sim
