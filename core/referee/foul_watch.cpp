#include "core/referee/foul_watch.hpp"

#include <utility>

namespace mirobridge {
namespace {

using Moment = FoulWatch::Moment;

/// Whether `condition` has now held for `limit`.
bool lasts(Seconds& timer, bool condition, const Moment& scene, std::optional<Seconds> limit) {
    timer = condition ? timer + scene.elapsed : Seconds(0);
    return condition && limit && timer >= *limit;
}

bool in_contact(const RobotState& a, const RobotState& b, const Field& field) {
    // Squares touch at between 1 and √2 times their side, as they are turned.
    const double reach = 1.3 * field.robot_size;
    const Vec2 gap = a.pose.position - b.pose.position;
    return dot(gap, gap) < reach * reach;
}

bool plays_ball(const RobotState& robot, const Moment& scene) {
    return distance(robot.pose.position, scene.ball) < scene.rules.near_ball;
}

bool any_plays_ball(Team team, const Moment& scene) {
    return std::ranges::any_of(
        scene.robots, [&](const RobotState& robot) { return robot.id.team == team && plays_ball(robot, scene); });
}

Side side_of(Team team, const Moment& scene) {
    return team == Team::blue ? scene.blue_side : other(scene.blue_side);
}

struct Crowd {
    int robots = 0;  ///< 0 if the rule is kept
    const char* area = "";
};

Crowd crowd_of(CrowdLimit count, const Rules::Crowding& rule, Side side, const Moment& scene) {
    if (count.goal_area > rule.most.goal_area &&
        (!rule.only_with_ball || in_goal_area(scene.field, side, scene.ball))) {
        return {count.goal_area, "goal area"};
    }
    if (count.both_areas > rule.most.both_areas &&
        (!rule.only_with_ball || in_either_area(scene.field, side, scene.ball))) {
        return {count.both_areas, "goal and penalty areas"};
    }
    return {};
}

bool keeper_is_blocked(Team defending, const Moment& scene) {
    const auto inside = [&](const RobotState& robot) {
        return in_goal_area(scene.field, side_of(defending, scene), robot.pose.position);
    };
    for (const RobotState& attacker : scene.robots) {
        if (attacker.id.team == defending || !inside(attacker) || plays_ball(attacker, scene)) continue;
        for (const RobotState& keeper : scene.robots) {
            if (keeper.id.team == defending && inside(keeper) && in_contact(attacker, keeper, scene.field)) return true;
        }
    }
    return false;
}

/// The speed at which `robot` drives `opponent` before it.
double shoving_speed(const RobotState& robot, const RobotState& opponent) {
    const Vec2 toward = unit(opponent.pose.position - robot.pose.position);
    const bool end_on = std::abs(dot(robot.pose.heading.direction(), toward)) > 0.7;
    return end_on ? std::min(dot(robot.velocity, toward), dot(opponent.velocity, toward)) : 0;
}

Call foul(Cause cause, Team offender, RestartKind gives, const std::string& deed, Vec2 place) {
    return {gives, other(offender), cause, offender, std::string(name(offender)) + deed, place};
}

Call dead_ball_call(const Moment& scene) {
    for (const Team defending : both_teams) {
        if (scene.rules.dead_ball.penalty_in_goal_area &&
            in_goal_area(scene.field, side_of(defending, scene), scene.ball) &&
            !(any_plays_ball(Team::blue, scene) && any_plays_ball(Team::yellow, scene))) {
            return foul(Cause::dead_ball, defending, RestartKind::penalty, " left the ball stuck in its goal area",
                        scene.ball);
        }
    }
    return {
        .kind = RestartKind::free_ball, .cause = Cause::dead_ball, .reason = "the ball was stuck", .ball = scene.ball};
}

}  // namespace

bool DeadBallWatch::is_dead(const Rules::DeadBall& rule, Vec2 ball, Seconds elapsed) {
    if (!resting_place_) sample_ = ball;
    resting_for_ += elapsed;
    if (!resting_place_ || distance(ball, *resting_place_) >= rule.radius) {
        resting_place_ = ball;
        resting_for_ = {};
    }
    // A pinched ball rattles, so its speed is taken over a while.
    constexpr Seconds sampling{0.25};
    if (sample_age_ += elapsed; sample_age_ >= sampling) {
        const bool slow = distance(ball, sample_) < rule.speed * sample_age_.count();
        slow_for_ = slow ? slow_for_ + sample_age_ : Seconds(0);
        sample_ = ball;
        sample_age_ = {};
    }
    return std::max(resting_for_, slow_for_) >= rule.after;
}

std::optional<Call> FoulWatch::watch(const Moment& scene) {
    for (const Team team : both_teams) {
        if (std::optional<Call> call = watch_goal_of(team, scene)) return call;
    }
    if (std::optional<Call> call = watch_pushing(scene)) return call;
    return watch_dead_ball(scene);
}

std::optional<Call> FoulWatch::foul_before_goal(Team defending) const {
    const auto& [defence, attack] = remembered_[defending];
    if (!attack) return std::nullopt;
    // Where both teams have crowded, the one that has been at it for longer is the offender.
    const Timers& timers = timers_[defending];
    return defence && timers.crowded_defence >= timers.crowded_attack ? defence : attack;
}

std::optional<Call> FoulWatch::watch_dead_ball(const Moment& scene) {
    // The time in a goal area has another penalty, so it is counted by itself.
    const bool inside =
        scene.rules.dead_ball.penalty_in_goal_area && in_goal_area(scene.field, side_of(scene.ball), scene.ball);
    if (std::exchange(ball_in_goal_area_, inside) != inside) dead_ball_ = {};
    if (dead_ball_.is_dead(scene.rules.dead_ball, scene.ball, scene.elapsed)) return dead_ball_call(scene);
    return std::nullopt;
}

std::optional<Call> FoulWatch::watch_goal_of(Team defending, const Moment& scene) {
    const Rules& rules = scene.rules;
    const Team attacking = other(defending);
    const Side side = side_of(defending, scene);
    PerTeam<CrowdLimit> counts{{0, 0}, {0, 0}};
    for (const RobotState& robot : scene.robots) {
        if (!in_either_area(scene.field, side, robot.pose.position)) continue;
        ++counts[robot.id.team].both_areas;
        if (in_goal_area(scene.field, side, robot.pose.position)) ++counts[robot.id.team].goal_area;
    }

    Timers& timers = timers_[defending];
    Remembered& remembered = remembered_[defending];
    if (!in_either_area(scene.field, side, scene.ball) && (remembered.defence || remembered.attack)) {
        return remembered.defence ? remembered.defence : remembered.attack;
    }
    const auto watch_crowd = [&](Team team, const Rules::Crowding& rule, Seconds& timer, std::optional<Call>& memory) {
        const Crowd crowd = crowd_of(counts[team], rule, side, scene);
        const bool is_due = lasts(timer, crowd.robots > 0, scene, rule.after);
        if (crowd.robots == 0 || (!is_due && !rule.remembered)) return false;
        const bool defends = team == defending;
        memory = foul(
            defends ? Cause::crowded_defence : Cause::crowded_attack, team, rule.gives,
            " had " + std::to_string(crowd.robots) + (defends ? " defenders" : " attackers") + " in the " + crowd.area,
            scene.ball);
        return is_due;
    };
    if (watch_crowd(defending, rules.defenders, timers.crowded_defence, remembered.defence)) return remembered.defence;
    if (watch_crowd(attacking, rules.attackers, timers.crowded_attack, remembered.attack)) return remembered.attack;
    const bool blocked = counts[attacking].goal_area > 0 && keeper_is_blocked(defending, scene);
    if (lasts(timers.keeper_blocked, blocked, scene, rules.keeper_blocked)) {
        return foul(Cause::keeper_blocked, attacking, RestartKind::free_ball, " blocked the keeper", scene.ball);
    }
    const bool held = in_goal_area(scene.field, side, scene.ball) && any_plays_ball(defending, scene) &&
                      !any_plays_ball(attacking, scene);
    if (lasts(timers.keeper_holds, held, scene, rules.keeper_holds)) {
        return foul(Cause::keeper_holds, defending, RestartKind::free_ball, "'s keeper held the ball", scene.ball);
    }
    return std::nullopt;
}

std::optional<Call> FoulWatch::watch_pushing(const Moment& scene) {
    if (!scene.rules.pushing) return std::nullopt;
    for (const RobotState& robot : scene.robots) {
        const auto opponent = std::ranges::find_if(scene.robots, [&](const RobotState& candidate) {
            return candidate.id.team != robot.id.team && in_contact(robot, candidate, scene.field);
        });
        double& pushed = pushed_[robot.id];
        if (opponent == scene.robots.end() || plays_ball(robot, scene) || plays_ball(*opponent, scene)) {
            pushed = 0;
            continue;
        }
        pushed = std::max(0.0, pushed + shoving_speed(robot, *opponent) * scene.elapsed.count());
        if (pushed < *scene.rules.pushing) continue;
        return foul(Cause::pushing, robot.id.team, RestartKind::free_kick,
                    " pushed " + name(opponent->id) + " away from the ball", opponent->pose.position);
    }
    return std::nullopt;
}

}  // namespace mirobridge
