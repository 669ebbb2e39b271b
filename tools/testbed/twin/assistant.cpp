#include "tools/testbed/twin/assistant.hpp"

#include <sstream>

namespace mirobridge::twin {
namespace {

constexpr Seconds time_to_walk{2.5};
/// The referee repeats itself more often than this, for as long as it is in charge.
constexpr Seconds referee_silence{1.2};
constexpr double near_enough = 0.02;  ///< m

}  // namespace

void Assistant::attend(EmulatedLab& lab) {
    for (radio::Bytes bytes = port_.read(); !bytes.empty(); bytes = port_.read())
        hear({bytes.begin(), bytes.end()}, lab.time());
    if (lab.time() - heard_at_ > referee_silence) return message_.clear();
    lab.leave_ball();
    if (lab.time() < acts_at_) return;

    place_robots(lab);
    const std::optional<BallState> ball = lab.truth().ball;
    if (!ball || !ball_place_ || distance(ball->position, *ball_place_) < near_enough) return;
    if (lab.put_ball_exactly(*ball_place_)) acts_at_ = lab.time() + time_to_walk;
}

void Assistant::hear(const std::string& message, Seconds now) {
    constexpr std::string_view play_on = "play on\n";
    if (message == "half time is over\n") port_.write(radio::Bytes(play_on.begin(), play_on.end()));
    heard_at_ = now;
    if (std::exchange(message_, message) == message) return;
    acts_at_ = now + time_to_walk;
    ball_place_.reset();
    robots_.clear();
    std::istringstream lines(message);
    for (std::string line; std::getline(lines, line);) {
        const std::optional<Placing> placing = parse_placing("0," + line);
        if (placing && placing->robot) robots_.push_back(*placing);
        if (placing && !placing->robot) ball_place_ = placing->pose.position;
    }
}

void Assistant::place_robots(EmulatedLab& lab) {
    std::erase_if(robots_, [&](const Placing& placing) {
        const bool is_taken = std::ranges::any_of(lab.truth().robots, [&](const RobotState& robot) {
            return robot.id != *placing.robot &&
                   distance(robot.pose.position, placing.pose.position) < 1.1 * lab.field().robot_size;
        });
        if (!is_taken) lab.put_robot(*placing.robot, placing.pose);
        return !is_taken;
    });
}

}  // namespace mirobridge::twin
