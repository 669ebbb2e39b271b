#include "tools/sdk/kit/simurosot/screen.hpp"

#include "core/strategy/actions.hpp"

namespace mirobridge::simurosot {
namespace {

constexpr Vec2 centre{515, 409};
constexpr Vec2 size{900, 628};

}  // namespace

ScreenPose on_screen(const Field& field, const Pose& pose) {
    return {static_cast<int>(std::lround(centre.x + pose.position.x * size.x / field.length)),
            static_cast<int>(std::lround(centre.y - pose.position.y * size.y / field.width)),
            static_cast<int>(std::lround(-pose.heading.degrees()))};
}

WheelSpeeds commanded_speeds(WheelSpeeds commands, League league, const Scale& scale, const Limits& limits) {
    const double largest = league == League::eleven_a_side ? 127 : 125;
    const double left = std::clamp(commands.left / largest, -1.0, 1.0);
    const double right = std::clamp(commands.right / largest, -1.0, 1.0);
    // The 11-a-side template asks for its largest speed a metre from its target, and its largest spin one radian off
    // course. Taken as the robot's own, it would creep up to the ball and swing to and fro. So both follow
    // from the gain that the robot can take, by factors with which public teams scored most.
    const bool eleven = league == League::eleven_a_side;
    const double top_speed = scale.top_speed > 0 ? scale.top_speed : eleven ? limits.turn_gain : limits.speed;
    const double usual_spin = eleven ? 2 * limits.turn_gain : 2 * top_speed / limits.track;
    const double top_spin = scale.top_spin > 0 ? scale.top_spin : usual_spin;
    Player player;
    player.limits = limits;
    return move(player, (left + right) / 2 * top_speed, (right - left) / 2 * top_spin);
}

bool Cadence::is_due(Seconds time) {
    // A camera's frames are not evenly spaced, and one that is a little early still counts.
    if (time < next_ - period_ / 4) return false;
    next_ = std::max(next_ + period_, time + period_ / 2);
    return true;
}

}  // namespace mirobridge::simurosot
