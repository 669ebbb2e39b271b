#include "sim/statistics_collector.hpp"

#include <utility>

namespace mirobridge::sim {
namespace {

constexpr double shortest_pass = 0.2;  ///< m
constexpr Seconds between_shots{1};
constexpr double least_wish = 0.05;    ///< m/s of either wheel
constexpr double stuck_within = 0.02;  ///< m
constexpr double stuck_turn = 20 * pi / 180;
/// A pause in the commands that is shorter than this does not free a robot.
constexpr Seconds gives_up{0.25};

}  // namespace

StatisticsCollector::StatisticsCollector(Field field, BallModel ball) : field_(std::move(field)), ball_model_(ball) {}

void StatisticsCollector::watch(const World& truth, std::span<const RobotId> touches, std::span<const Command> commands,
                                const RefereeState& referee) {
    const Seconds elapsed = truth.time - std::exchange(time_, truth.time);
    if (referee.phase != Phase::playing || referee.period == Period::shoot_out) return;
    played_ += elapsed;
    // The referee sees a goal a few frames late, and what touches the ball in the net has not scored it.
    if (!touches.empty() && play_.ball &&
        std::abs(play_.ball->position.x) < field_.half_length() + field_.ball_radius) {
        note_touches(truth, touches, referee);
    }
    play_.ball = truth.ball;
    if (play_.last_touch) statistics_[play_.last_touch->team].possession += elapsed;
    for (const Command& command : commands) {
        if (const RobotState* robot = truth.find(command.id)) note_stay(truth, *robot, command.wanted, elapsed);
    }
}

bool StatisticsCollector::going_in(const BallState& ball, Side goal) const {
    const Vec2 from = ball.position * -forward(goal);
    const Vec2 velocity = ball.velocity * -forward(goal);
    const Vec2 rest = from + velocity * (length(velocity) / (2 * ball_model_.deceleration));
    if (velocity.x <= 0 || rest.x < field_.half_length() + field_.ball_radius) return false;
    const double to_line = std::max(0.0, field_.half_length() - from.x);
    return std::abs(from.y + velocity.y / velocity.x * to_line) < field_.goal.width / 2;
}

void StatisticsCollector::note_touches(const World& truth, std::span<const RobotId> touches,
                                       const RefereeState& referee) {
    PerTeam<bool> touched;
    for (const RobotId robot : touches) touched[robot.team] = true;
    for (const Team team : both_teams) {
        const Side goal = referee.side_of(team);
        const Team attacking = other(team);
        if (going_in(*play_.ball, goal)) continue;
        play_.sent_in_by_itself[team] = !touched[attacking];
        std::optional<Seconds>& last_shot = play_.last_shot[attacking];
        if (touched[attacking] && going_in(*truth.ball, goal) && (!last_shot || time_ - *last_shot >= between_shots)) {
            ++statistics_[attacking].shots;
            last_shot = time_;
        }
    }
    // A ball that both teams touch at once is nobody's.
    if (touched.blue && touched.yellow) return play_.last_touch.reset();
    const RobotId receiver = touches.front();
    if (play_.last_touch && play_.last_touch->team == receiver.team && play_.last_touch != receiver &&
        distance(truth.ball->position, play_.touched_at) >= shortest_pass) {
        ++statistics_[receiver.team].passes;
    }
    play_.last_touch = touches.back();
    play_.touched_at = truth.ball->position;
}

void StatisticsCollector::note_stay(const World& truth, const RobotState& robot, WheelSpeeds wanted, Seconds elapsed) {
    Stay& stay = play_.stays[robot.id];
    const bool told_to_move = std::max(std::abs(wanted.left), std::abs(wanted.right)) > least_wish;
    stay.idle_for = told_to_move ? Seconds(0) : stay.idle_for + elapsed;
    if (stay.idle_for > gives_up || distance(robot.pose.position, stay.pose.position) > stuck_within ||
        (robot.pose.heading - stay.pose.heading).size() > stuck_turn) {
        stay = {.pose = robot.pose, .idle_for = stay.idle_for};
    } else if (told_to_move) {
        TeamStatistics& team = statistics_[robot.id.team];
        team.longest_stuck = std::max(team.longest_stuck, stay.stuck_for += elapsed);
        const auto holds = [&](const RobotState& other) {
            return other.id.team != robot.id.team && distance(other.pose.position, robot.pose.position) <
                                                         field_.robot_size + 2 * field_.ball_radius + stuck_within;
        };
        if (std::ranges::none_of(truth.robots, holds))
            team.longest_stuck_alone = std::max(team.longest_stuck_alone, stay.alone_for += elapsed);
    }
}

void StatisticsCollector::note_calls(const RefereeState& referee) {
    for (const Team team : both_teams) {
        if (referee.score[other(team)] == score_[other(team)]) continue;
        if (play_.sent_in_by_itself[team]) {
            ++statistics_[team].own_goals;
        } else if (play_.last_touch && play_.last_touch->team == team) {
            ++statistics_[team].deflections;
        }
    }
    score_ = referee.score;
    if (std::exchange(calls_, referee.calls) == referee.calls) return;
    play_ = {};
    const Call& call = *referee.call;
    const auto cause = static_cast<std::size_t>(call.cause);
    for (const Team team : both_teams) {
        if (cause < fouls.size() && call.offender != other(team)) ++statistics_[team].fouls_by_cause.at(cause);
        if (call.kind == RestartKind::penalty && call.offender == team) ++statistics_[team].penalties_given_away;
    }
}

}  // namespace mirobridge::sim
