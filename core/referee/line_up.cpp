#include "core/referee/line_up.hpp"

#include "core/referee/kick_off.hpp"

namespace mirobridge {
namespace {

/// In robot sizes: how far a robot's centre can be from a line that its corner touches.
constexpr double touching = 0.71;

enum class Role { taker, keeper, other };

/// The rule that a place breaks, or nothing.
using Objection = std::optional<std::string_view>;

Objection unless(bool kept, std::string_view rule) {
    return kept ? std::nullopt : Objection(rule);
}

/// Places one team, which attacks +x.
class TeamPlacer {
public:
    /// `taken` is where the other team stands already. Unless it `judges`, any wish that has room is granted.
    TeamPlacer(const Field& field, const Rules& rules, const Restart& restart, const Squad& squad,
               std::vector<Vec2> taken, bool judges)
        : field_(field), rules_(rules), restart_(restart), squad_(squad), taken_(std::move(taken)) {
        if (!judges) grant_all_with_room();
        cast_roles();
        for (const int number : unplaced()) {
            if (may_have_wish(number, Role::other)) put(number, *squad.wishes[number]);
        }
        for (int rank = 0; const int number : squad.numbers) {
            if (!places_[number]) overrule(number, Role::other, place_for_other(rank));
            ++rank;
        }
    }

    const Places& places() const { return places_; }
    /// By number, why a robot did not get its wish.
    const std::vector<std::pair<int, std::string_view>>& refusals() const { return refusals_; }
    /// The one robot that stays on for a kick of a shoot-out.
    std::optional<int> soloist() const { return restart_.ours ? taker_ : keeper_; }

private:
    bool is(RestartKind kind) const { return restart_.kind == kind; }
    double near_by() const { return 4 * field_.robot_size; }

    std::vector<int> unplaced() const {
        std::vector<int> numbers;
        std::ranges::copy_if(squad_.numbers, std::back_inserter(numbers), [&](int number) { return !places_[number]; });
        return numbers;
    }

    void grant_all_with_room() {
        for (const int number : squad_.numbers) {
            const std::optional<Vec2> wish = wish_of(number);
            if (!wish || lacks_room(*wish)) continue;
            put(number, *squad_.wishes[number]);
            if (wants_goal(number)) keeper_ = number;
            if (is(RestartKind::goal_kick) ? wants_goal(number) : distance(*wish, restart_.ball) < near_by())
                taker_ = number;
        }
    }

    /// Those who wish for a role get it first, so that a keeper is never drafted to take a restart.
    void cast_roles() {
        const bool has_taker = restart_.ours || is(RestartKind::free_ball);
        const bool has_keeper = !(restart_.ours && is(RestartKind::goal_kick));
        const bool needs_taker = has_taker && !is(RestartKind::kick_off);
        if (has_taker && !taker_) taker_ = volunteer(Role::taker);
        if (has_keeper && !keeper_ && (!needs_taker || taker_ || unplaced().size() > 1)) {
            keeper_ = volunteer(Role::keeper);
            for (const int number : unplaced()) {
                if (!keeper_ && wants_goal(number)) keeper_ = overrule(number, Role::keeper, usual_place(Role::keeper));
            }
        }
        if (has_keeper && !keeper_ && squad_.numbers.size() > 1 && !squad_.wishes[squad_.numbers.front()])
            keeper_ = put(squad_.numbers.front(), usual_place(Role::keeper));
        if (has_taker && !taker_) taker_ = draft(Role::taker, needs_taker);
        if (has_keeper && !keeper_) keeper_ = draft(Role::keeper, !restart_.ours && is(RestartKind::penalty));
    }

    std::vector<int> candidates_for(Role role) const {
        std::vector<int> numbers = unplaced();
        if (role == Role::taker && !is(RestartKind::goal_kick)) std::ranges::reverse(numbers);
        return numbers;
    }

    std::optional<int> volunteer(Role role) {
        for (const int number : candidates_for(role)) {
            if (may_have_wish(number, role)) return put(number, *squad_.wishes[number]);
        }
        return std::nullopt;
    }

    /// Gives a role to a robot with no lawful place of its own, or if it is `required` to any. The nearest is taken.
    std::optional<int> draft(Role role, bool required) {
        const std::vector<int> numbers = candidates_for(role);
        if (numbers.empty()) return std::nullopt;
        const Pose place = usual_place(role);
        const int number = std::ranges::min(numbers, {}, [&](int candidate) {
            const std::optional<Vec2> wish = wish_of(candidate);
            return std::pair(may_have_wish(candidate, Role::other), wish ? distance(*wish, place.position) : near_by());
        });
        if (!required && may_have_wish(number, Role::other)) return std::nullopt;
        return overrule(number, required ? role : Role::other, place);
    }

    int put(int number, const Pose& pose) {
        places_[number] = pose;
        taken_.push_back(pose.position);
        if (in_own_areas(pose.position)) ++in_own_areas_;
        return number;
    }

    /// Puts a robot in the referee's place, and notes why its wish does not do for `role`.
    int overrule(int number, Role role, const Pose& pose) {
        if (squad_.wishes[number]) {
            const std::optional<Vec2> wish = wish_of(number);
            const Objection rule = wish ? objection(*wish, role) : "a place must be a finite number";
            // A wish can become lawful once the wall of a free kick is full.
            if (!rule) return put(number, *squad_.wishes[number]);
            refusals_.emplace_back(number, *rule);
        }
        return put(number, pose);
    }

    std::optional<Vec2> wish_of(int number) const {
        const std::optional<Pose>& wish = squad_.wishes[number];
        if (!wish || !std::isfinite(wish->position.x + wish->position.y + wish->heading.radians())) return std::nullopt;
        return wish->position;
    }

    bool may_have_wish(int number, Role role) const {
        const std::optional<Vec2> wish = wish_of(number);
        return wish && !objection(*wish, role);
    }

    bool wants_goal(int number) const {
        const std::optional<Vec2> wish = wish_of(number);
        return wish && in_own_goal_area(*wish);
    }

    /// Of the taker or the keeper.
    Pose usual_place(Role role) const { return nearest_allowed(ideal_place(role), role); }

    Pose ideal_place(Role role) const {
        const double size = field_.robot_size;
        const double goal_line = -field_.half_length();
        const Vec2 ball = restart_.ball;
        if (role == Role::keeper) {
            return {{goal_line + (is(RestartKind::penalty) ? 0.55 : 1) * size, 0}, Angle::from_degrees(90)};
        }
        if (is(RestartKind::free_ball)) return {ball - Vec2{field_.free_ball_distance, 0}, {}};
        if (is(RestartKind::goal_kick) && std::abs(ball.y) > field_.goal_area.width / 2) {
            const Vec2 outward{size, std::copysign(size, ball.y)};
            return {ball - outward, Angle::of(outward)};
        }
        if (is(RestartKind::goal_kick)) return {{goal_line + 0.6 * size, ball.y}, {}};
        const Vec2 goalward = unit(Vec2{-goal_line, 0} - ball);
        return {ball - goalward * (2 * size), Angle::of(goalward)};
    }

    Pose nearest_allowed(const Pose& usual, Role role) const {
        const std::optional<Vec2> place = search_from(usual.position, role);
        return {place.value_or(clamp_to_field(field_, usual.position, field_.robot_size)), usual.heading};
    }

    /// One for whom the wall of a free kick has no room left stands as it would at a kick-off.
    Pose place_for_other(int rank) {
        if (is(RestartKind::free_kick) && !restart_.ours && !wall_is_full_) {
            const double size = field_.robot_size;
            const Vec2 wall{field_.goal_area.depth + size / 2 - field_.half_length(), rank % 2 == 0 ? size : -size};
            if (const std::optional<Vec2> place = search_from(wall, Role::other)) return {*place, {}};
            wall_is_full_ = true;
        }
        return nearest_allowed(kick_off_pose(field_, std::max(rank, 1), false), Role::other);
    }

    /// Outward, ring by ring.
    std::optional<Vec2> search_from(Vec2 start, Role role) const {
        const double step = field_.robot_size / 2;
        if (!objection(start, role)) return start;
        for (int ring = 1; ring * step < field_.length + field_.width; ++ring) {
            const Vec2 turn = Angle::from_degrees(45.0 / ring).direction();
            Vec2 arm{ring * step, 0};
            for (int i = 0; i < 8 * ring; ++i, arm = turn * arm.x + left_of(turn) * arm.y) {
                if (!objection(start + arm, role)) return start + arm;
            }
        }
        return std::nullopt;
    }

    Objection objection(Vec2 place, Role role) const {
        const Objection rule = role == Role::taker    ? unfit_for_taker(place)
                               : role == Role::keeper ? unfit_for_keeper(place)
                                                      : unfit_for_other(place);
        return rule ? rule : lacks_room(place);
    }

    Objection lacks_room(Vec2 place) const {
        const double size = field_.robot_size;
        const bool in_goal = std::abs(place.y) <= (field_.goal.width - size) / 2 &&
                             std::abs(place.x) <= field_.half_length() + field_.goal.depth - size / 2;
        if (!in_goal && distance(clamp_to_field(field_, place, size / 2), place) > 1e-6)
            return "a robot must stand inside the walls";
        if (distance(place, restart_.ball) < touching * size + field_.ball_radius)
            return "a robot must not touch the ball";
        return unless(
            std::ranges::none_of(taken_, [&](Vec2 robot) { return distance(robot, place) < 2 * touching * size; }),
            "a robot must not touch another");
    }

    Objection unfit_for_taker(Vec2 place) const {
        const Vec2 ball = restart_.ball;
        switch (restart_.kind) {
            case RestartKind::kick_off:
                return unless(length(place) < std::max(field_.centre_circle_radius, 2.5 * field_.robot_size),
                              "the robot that kicks off must be in the centre circle");
            case RestartKind::free_ball:
                return unless(distance(place, ball - Vec2{field_.free_ball_distance, 0}) < field_.robot_size / 4,
                              "at a free ball, one robot must stand on the mark behind the ball");
            case RestartKind::goal_kick:
                return unless(in_goal_area(field_, Side::left, place),
                              "at a goal kick, one robot must be in its goal area");
            case RestartKind::free_kick:
                return unless(distance(place, ball) < near_by() && !in_own_goal_area(place),
                              "at a free kick, one robot must be near the ball");
            case RestartKind::penalty:
                return unless(place.x < ball.x && place.x > 0,
                              "at a penalty, the kicker must be behind the ball, in the opponents' half");
        }
        return std::nullopt;
    }

    Objection unfit_for_keeper(Vec2 place) const {
        if (restart_.ours || !is(RestartKind::penalty))
            return unless(in_goal_area(field_, Side::left, place), "the goalkeeper must be inside its goal area");
        return unless(std::abs(place.x + field_.half_length()) <= touching * field_.robot_size &&
                          std::abs(place.y) < field_.goal.width / 2,
                      "at a penalty, the goalkeeper must touch its goal line");
    }

    Objection unfit_for_other(Vec2 place) const {
        const double size = field_.robot_size;
        if (in_own_goal_area(place)) return "only the goalkeeper may be in its goal area";
        if (in_either_area(field_, Side::right, place, size))
            return "no robot may be in or beside the opponents' areas";
        if (in_own_areas(place) && in_own_areas_ >= rules_.defenders.most.both_areas)
            return "no more robots may be in the team's own areas";
        const bool own_half = place.x <= -size / 2;
        const Vec2 ball = restart_.ball;
        switch (restart_.kind) {
            case RestartKind::kick_off:
                if (!own_half) return "at a kick-off, a team must be in its own half";
                return unless(restart_.ours || length(place) >= field_.centre_circle_radius + size / 2,
                              "only the team that kicks off may be in the centre circle");
            case RestartKind::free_ball:
                return unless(place.x * std::copysign(1.0, ball.x) <= -size / 2 ||
                                  place.y * std::copysign(1.0, ball.y) <= -size / 2,
                              "at a free ball, only the robot on the mark may be in the ball's quarter");
            case RestartKind::goal_kick:
                return unless(restart_.ours || own_half || !rules_.goal_kick.opponents_in_own_half,
                              "at a goal kick, the other team must be in its own half");
            case RestartKind::free_kick:
                return unless(restart_.ours || (wall_is_full_ ? own_half && distance(place, ball) > near_by()
                                                              : touches_own_area(place)),
                              "at a free kick, the defenders must touch their own areas");
            case RestartKind::penalty:
                return unless(restart_.ours ? own_half : place.x >= size / 2,
                              "at a penalty, only the kicker and the goalkeeper may be in the ball's half");
        }
        return std::nullopt;
    }

    /// Those for whom the crowding rule leaves no room at the goal area touch the penalty area.
    bool touches_own_area(Vec2 place) const {
        const double reach = touching * field_.robot_size;
        return in_goal_area(field_, Side::left, place, reach) ||
               (!in_own_areas(place) && in_either_area(field_, Side::left, place, reach));
    }

    // With a margin, so that noise does not make a foul of a robot that stands where it was told to.
    bool in_own_goal_area(Vec2 place) const { return in_goal_area(field_, Side::left, place, field_.robot_size / 4); }
    bool in_own_areas(Vec2 place) const { return in_either_area(field_, Side::left, place, field_.robot_size / 4); }

    const Field& field_;
    const Rules& rules_;
    Restart restart_;
    const Squad& squad_;
    std::vector<Vec2> taken_;
    Places places_;
    std::vector<std::pair<int, std::string_view>> refusals_;
    int in_own_areas_ = 0;
    bool wall_is_full_ = false;
    std::optional<int> taker_;
    std::optional<int> keeper_;
};

/// Away from the walls, and far enough from the areas for the taker and the defenders to stand.
Vec2 free_kick_place(const Field& field, Vec2 near) {
    const double room = 3 * field.robot_size;
    Vec2 place = clamp_to_field(field, near, room);
    if (in_either_area(field, side_of(place), place, room)) {
        const double depth = std::max(field.goal_area.depth, field.penalty_area.depth);
        place.x = std::copysign(std::max(0.0, field.half_length() - depth - room), place.x);
    }
    return place;
}

/// How far to the side the ball lies at a goal kick.
double goal_kick_offset(const Field& field, const Rules& rules) {
    if (!rules.goal_kick.at_corner) return field.goal_area.width / 4;
    constexpr double overhang = 0.025;  // m, of the ball's edge beyond the goal area
    return field.penalty_area.width > 0 ? 0 : field.goal_area.width / 2 + overhang - field.ball_radius;
}

/// The ball of a goal kick, on the side on which the keeper wishes to stand.
Vec2 ball_beside_keeper(const Field& field, const Call& call, const Squad& squad, Side side) {
    for (const int number : squad.numbers) {
        const std::optional<Pose>& wish = squad.wishes[number];
        if (wish && in_goal_area(field, Side::left, wish->position))
            return {call.ball.x, std::copysign(call.ball.y, wish->position.y * forward(side))};
    }
    return call.ball;
}

}  // namespace

Vec2 ball_place(const Field& field, const Rules& rules, RestartKind kind, Side side, Vec2 near) {
    const double goal_line = field.half_length();
    switch (kind) {
        case RestartKind::kick_off: break;
        case RestartKind::free_ball:
            return {std::copysign(goal_line - field.free_ball_mark.x, near.x),
                    std::copysign(field.half_width() - field.free_ball_mark.y, near.y)};
        case RestartKind::free_kick: return free_kick_place(field, near);
        case RestartKind::goal_kick:
            return {forward(side) * (field.goal_area.depth - goal_line),
                    std::copysign(goal_kick_offset(field, rules), near.y)};
        case RestartKind::penalty: return {forward(side) * (goal_line - field.penalty_mark), 0};
    }
    return {};
}

Restart restart_for(const Call& call, Team team, Side side) {
    return {call.kind, call.team == team, call.ball * forward(side)};
}

LineUp line_up(const Field& field, const Rules& rules, const RefereeState& state, const PerTeam<Squad>& squads) {
    LineUp result;
    Call call = state.call.value();
    const Team first = call.team.value_or(Team::blue);
    if (call.kind == RestartKind::goal_kick && rules.goal_kick.at_corner)
        result.ball = call.ball = ball_beside_keeper(field, call, squads[first], state.side_of(first));
    const bool judges = !state.outside || state.period == Period::shoot_out;
    for (const Team team : {first, other(first)}) {
        const Side side = state.side_of(team);
        std::vector<Vec2> taken;
        for (const SeenRobot& robot : result.robots) taken.push_back(robot.pose.position * forward(side));
        const TeamPlacer placer(field, rules, restart_for(call, team, side), squads[team], std::move(taken), judges);
        for (const auto& [number, rule] : placer.refusals()) result.refusals.push_back({{team, number}, rule});
        for (const int number : squads[team].numbers) {
            const Pose& pose = *placer.places()[number];
            result.robots.push_back({{team, number}, side == Side::left ? pose : turned_about_centre(pose)});
            result.benched[{team, number}] = state.period == Period::shoot_out && number != placer.soloist();
        }
    }
    std::ranges::sort(result.robots, {}, &SeenRobot::id);
    return result;
}

}  // namespace mirobridge
