#include "radio/calibration/drive_check.hpp"

#include "core/statistics.hpp"

namespace mirobridge::radio {

DriveCheck check_drive(const DriveLog& log, const DriveEstimate& estimate, Seconds since) {
    const std::vector<DriveLog::Sample>& samples = log.samples;
    const auto sent_by = [&](std::size_t sample) {
        const Sensing& sensing = estimate.sensing;
        return samples[sample].time + sensing.shutter_lag(samples[sample].top.position) - sensing.delay;
    };
    const auto step_to = [&](std::size_t sample, const Motion& motion, SpeedLoopState& loop) {
        return driven(estimate.model, motion, loop, log.throttles, sent_by(sample - 1), sent_by(sample));
    };
    constexpr double least_move = 0.005;  // m
    DriveCheck check;
    std::vector<double> quarter_seconds;
    std::vector<double> seconds;
    Motion start;
    SpeedLoopState start_loop;
    Seconds drawn_until{-1e9};
    for (std::size_t from = 1; from < samples.size(); ++from) {
        // Each prediction starts where the robot was seen, at the speeds that the model has reached by itself.
        start = step_to(from, start, start_loop);
        if (!samples[from].usable || samples[from].time < since) continue;
        const Pose pose = estimate.mount.body_pose(samples[from].top);
        start = {pose, rotated(start.velocity, pose.heading - start.pose.heading), start.spin};
        check.seen.push_back(pose.position);

        Motion motion = start;
        SpeedLoopState loop = start_loop;
        std::vector path{pose.position};
        for (std::size_t to = from + 1; to < samples.size() && samples[to].usable; ++to) {
            motion = step_to(to, motion, loop);
            path.push_back(motion.pose.position);
            const double miss = distance(motion.pose.position, estimate.mount.body_pose(samples[to].top).position);
            const auto reaches = [&](double horizon) {
                const Seconds end = samples[from].time + Seconds(horizon - 1e-6);
                return samples[to - 1].time < end && samples[to].time >= end;
            };
            // To predict that a parked robot stays parked proves nothing.
            const bool moves = distance(motion.pose.position, pose.position) + miss > least_move;
            if (reaches(0.25) && moves) quarter_seconds.push_back(miss);
            if (!reaches(1)) continue;
            if (moves) seconds.push_back(miss);
            if (samples[from].time >= drawn_until) {
                check.predictions.push_back(path);
                drawn_until = samples[to].time;
            }
            break;
        }
    }
    check.quarter_second = median(std::move(quarter_seconds));
    check.second = median(std::move(seconds));
    return check;
}

}  // namespace mirobridge::radio
