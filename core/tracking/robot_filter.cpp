#include "core/tracking/robot_filter.hpp"

namespace mirobridge {
namespace {

struct Wander {
    double speed;  ///< m/s in a second
    double spin;   ///< rad/s in a second
};
constexpr Wander commanded{0.12, 3};
constexpr Wander unknown{0.6, 15};
constexpr double unknown_spin = 20;  ///< rad/s
/// An unseen robot is more likely to have stopped than to have driven on through a wall.
constexpr Seconds coasting_time{0.25};

}  // namespace

RobotFilter::RobotFilter(const Pose& seen, const Sensing& sensing)
    : sensing_(sensing),
      point_(seen.position, sensing.position_noise),
      heading_(seen.heading.radians(), sensing.heading_noise, unknown_spin),
      last_seen_(seen.position) {}

void RobotFilter::predict(Seconds elapsed, const std::optional<Motion>& expected) {
    Motion next = expected ? *expected : coasted(motion(), elapsed);
    if (unseen_for_ > coasting_time) next = {.pose = motion().pose};
    const Wander wander = expected ? commanded : unknown;
    point_.predict(elapsed.count(), next.pose.position, next.velocity, wander.speed);
    heading_.predict(elapsed.count(), next.pose.heading.radians(), next.spin, wander.spin);
    unseen_for_ += elapsed;
    last_step_ = elapsed;
}

void RobotFilter::correct(Pose seen) {
    const double late = sensing_.shutter_lag(seen.position).count();
    seen = {seen.position - point_.velocity() * late, seen.heading - Angle::from_radians(heading_.rate() * late)};
    const double reach = 0.03 + 6 * std::min(unseen_for_, std::max(last_step_, Seconds(0.04))).count();
    const bool jumps = distance(seen.position, point_.position()) > reach;
    // Where the robot was last seen, it is the prediction that has jumped. A track that passed over such sightings
    // could circle for ever, and meet the robot once a turn.
    const bool stays = distance(seen.position, last_seen_) < reach / 2;
    if (jumps && !stays && !gate_.confirms(seen.position, last_step_, Seconds(0.03))) return;
    gate_.reset();
    last_seen_ = seen.position;
    const Angle turn = seen.heading - motion().pose.heading;
    if (jumps || !point_.can_reach(seen.position, unseen_for_.count())) {
        *this = RobotFilter(seen, sensing_);
        return;
    }
    point_.correct(seen.position, unseen_for_.count());
    if (turn.size() > pi / 2) {
        // No robot gains a quarter turn on its prediction in one frame, so this is no evidence of spin.
        heading_ = AxisFilter(seen.heading.radians(), sensing_.heading_noise, unknown_spin);
    } else {
        heading_.correct(turn.radians(), sensing_.heading_noise, unseen_for_.count());
    }
    unseen_for_ = {};
}

Motion RobotFilter::motion() const {
    return {{point_.position(), Angle::from_radians(heading_.value())}, point_.velocity(), heading_.rate()};
}

Motion coasted(const Motion& motion, Seconds duration) {
    const Angle half_turn = Angle::from_radians(motion.spin * duration.count() / 2);
    const Vec2 midway = rotated(motion.velocity, half_turn);
    return {{motion.pose.position + midway * duration.count(), motion.pose.heading + half_turn + half_turn},
            rotated(midway, half_turn),
            motion.spin};
}

}  // namespace mirobridge
