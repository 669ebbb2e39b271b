#pragma once

#include <optional>

#include "core/tracking/jump_gate.hpp"
#include "core/tracking/point_filter.hpp"
#include "core/world/ball_model.hpp"

namespace mirobridge {

/// Follows the ball. Unseen, it rolls on for a second; beside a robot, which may hide it, it is kept and pushed along.
/// A sighting that it cannot have reached is believed only when several more follow.
class BallFilter {
public:
    BallFilter(Field field, BallModel model, double noise);

    /// `world` has the robots as they are now.
    std::optional<BallState> update(Seconds elapsed, std::optional<Vec2> seen, double seen_height, const World& world);
    /// Forgets the ball, and believes the next picture at once.
    void restart() {
        forget();
        restarted_ = true;
    }

private:
    void forget() {
        point_.reset();
        height_.reset();
        slip_ = {};
        twist_ = 0;
    }
    BallState estimate() const;
    std::optional<Vec2> believed(std::optional<Vec2> seen, Seconds elapsed, const World& world);
    bool continues_track(Vec2 seen, Vec2 expected, Seconds elapsed, const World& world);
    void follow_height(double seen);
    /// Moves an unseen ball out of a robot's way. True if the robot is near enough to hide it.
    bool yield_to(BallState& ball, const Motion& robot) const;
    bool yield_to_robots(BallState& ball, const World& world) const;
    void correct(Vec2 seen);

    Field field_;
    BallModel model_;
    double noise_;
    std::optional<PointFilter> point_;
    std::optional<AxisFilter> height_;  ///< only while it is off the floor
    Vec2 slip_;                         ///< not seen, but inferred from its strikes and rebounds
    double twist_ = 0;
    JumpGate gate_;
    bool restarted_ = true;
    bool doubted_goal_ = false;  ///< in the last picture
    int sightings_ = 0;          ///< of this track, up to the few that give it a speed
    int bounces_ = 0;
    Seconds unseen_for_{};
    Seconds missing_for_{};  ///< unseen with nothing to hide behind
};

}  // namespace mirobridge
