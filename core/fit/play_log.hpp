#pragma once

#include <deque>
#include <span>

#include "core/control/throttle_history.hpp"
#include "core/loop/arena.hpp"

namespace mirobridge {

/// What one picture showed, and the commands that answered it.
struct PlayFrame {
    Seconds time{};         ///< on the log's clock, which never goes back
    Seconds source_time{};  ///< the same on the clock of the run that it came from
    std::optional<Vec2> ball;
    std::vector<SeenRobot> robots;
    std::vector<Vec2> unidentified;
    std::vector<Command> commands;

    /// Null if the robot was not seen.
    const Pose* pose_of(RobotId id) const;
    /// Null if the robot was not driven.
    const Command* command_of(RobotId id) const;
};

/// Play as the camera saw it, against which the lab's model is tested and fitted.
class PlayLog {
public:
    void add(const Observation& seen, std::span<const Command> commands);
    /// The next frame does not follow from the last.
    void interrupt() { follows_ = false; }
    void keep_only_last(Seconds duration);

    const std::deque<PlayFrame>& frames() const { return frames_; }
    /// Without its interruptions.
    Seconds duration() const;
    /// The first frame that is no more than `span` before frame `index`.
    std::size_t first_within(std::size_t index, Seconds span) const;
    /// What a robot was sent from frame `first` to frame `last`. Each takes effect after `delay`.
    ThrottleHistory throttles(RobotId id, std::size_t first, std::size_t last, Seconds delay) const;

private:
    std::deque<PlayFrame> frames_;
    bool follows_ = false;
};

/// Frames that are further apart than this are not of one stretch of play.
inline constexpr Seconds longest_frame_gap{0.15};
/// m/s; what seems faster was put somewhere else.
inline constexpr double fastest_motion = 6;

}  // namespace mirobridge
