#include "core/referee/line_up.hpp"

#include "core/referee/kick_off.hpp"

namespace mirobridge {
namespace {

/// In robot sizes: how far a robot's centre can be from a line that its corner touches.
constexpr double touching = 0.71;

enum class Role { taker, keeper, other };

/// Places one team, which attacks +x.
class TeamPlacer {
public:
    /// `taken` is where the other team stands already.
    TeamPlacer(const Field& field, const Rules& rules, const Restart& restart, const Squad& squad,
               std::vector<Vec2> taken)
        : field_(field), rules_(rules), restart_(restart), squad_(squad), taken_(std::move(taken)) {
        const bool takes_it = restart.ours || is(RestartKind::free_ball);
        if (takes_it) taker_ = cast(Role::taker, !is(RestartKind::kick_off));
        const bool keeper_takes_it = restart.ours && is(RestartKind::goal_kick);
        if (!keeper_takes_it) keeper_ = cast(Role::keeper, !restart.ours && is(RestartKind::penalty));
        for (const int number : squad.numbers) {
            if (!places_[number] && may_have_wish(number, Role::other)) put(number, *squad.wishes[number]);
        }
        for (int rank = 0; const int number : squad.numbers) {
            if (!places_[number]) put(number, place_for_other(rank));
            ++rank;
        }
    }

    const Places& places() const { return places_; }
    /// The one robot that stays on for a kick of a shoot-out.
    std::optional<int> soloist() const { return restart_.ours ? taker_ : keeper_; }

private:
    bool is(RestartKind kind) const { return restart_.kind == kind; }

    /// Gives a role to a robot that wishes for it, or else to one with no place of its own.
    std::optional<int> cast(Role role, bool required) {
        std::vector<int> free;
        std::ranges::copy_if(squad_.numbers, std::back_inserter(free), [&](int number) { return !places_[number]; });
        if (role == Role::taker && !is(RestartKind::goal_kick)) std::ranges::reverse(free);
        for (const int number : free) {
            if (may_have_wish(number, role)) return put(number, *squad_.wishes[number]);
        }
        const auto placeless =
            std::ranges::find_if(free, [&](int number) { return !may_have_wish(number, Role::other); });
        if (free.empty() || (placeless == free.end() && !required)) return std::nullopt;
        return put(placeless != free.end() ? *placeless : free.front(), nearest_allowed(usual_place(role), role));
    }

    int put(int number, const Pose& pose) {
        places_[number] = pose;
        taken_.push_back(pose.position);
        if (in_own_areas(pose.position)) ++in_own_areas_;
        return number;
    }

    bool may_have_wish(int number, Role role) const {
        const std::optional<Pose>& wish = squad_.wishes[number];
        return wish && std::isfinite(wish->position.x + wish->position.y + wish->heading.radians()) &&
               allowed(wish->position, role);
    }

    /// Of the taker or the keeper.
    Pose usual_place(Role role) const {
        const double size = field_.robot_size;
        const double goal_line = -field_.half_length();
        const Vec2 ball = restart_.ball;
        if (role == Role::keeper) {
            return {{goal_line + (is(RestartKind::penalty) ? 0.55 : 1) * size, 0}, Angle::from_degrees(90)};
        }
        if (is(RestartKind::free_ball)) return {ball - Vec2{field_.free_ball_distance, 0}, {}};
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
        if (allowed(start, role)) return start;
        for (int ring = 1; ring * step < field_.length + field_.width; ++ring) {
            const Vec2 turn = Angle::from_degrees(45.0 / ring).direction();
            Vec2 arm{ring * step, 0};
            for (int i = 0; i < 8 * ring; ++i, arm = turn * arm.x + left_of(turn) * arm.y) {
                if (allowed(start + arm, role)) return start + arm;
            }
        }
        return std::nullopt;
    }

    bool allowed(Vec2 place, Role role) const {
        const bool fits = role == Role::taker    ? suits_taker(place)
                          : role == Role::keeper ? suits_keeper(place)
                                                 : suits_other(place);
        return fits && has_room(place);
    }

    bool has_room(Vec2 place) const {
        const double size = field_.robot_size;
        const bool in_goal = std::abs(place.y) <= (field_.goal.width - size) / 2 &&
                             std::abs(place.x) <= field_.half_length() + field_.goal.depth - size / 2;
        if (!in_goal && distance(clamp_to_field(field_, place, size / 2), place) > 1e-6) return false;
        if (distance(place, restart_.ball) < touching * size + field_.ball_radius) return false;
        return std::ranges::none_of(taken_, [&](Vec2 robot) { return distance(robot, place) < 2 * touching * size; });
    }

    bool suits_taker(Vec2 place) const {
        const Vec2 ball = restart_.ball;
        switch (restart_.kind) {
            case RestartKind::kick_off:
                return length(place) < std::max(field_.centre_circle_radius, 2.5 * field_.robot_size);
            case RestartKind::free_ball:
                return distance(place, ball - Vec2{field_.free_ball_distance, 0}) < field_.robot_size / 4;
            case RestartKind::goal_kick: return in_goal_area(field_, Side::left, place);
            case RestartKind::free_kick:
                return distance(place, ball) < 4 * field_.robot_size && !in_own_goal_area(place);
            case RestartKind::penalty: return place.x < ball.x && place.x > 0;
        }
        return false;
    }

    bool suits_keeper(Vec2 place) const {
        if (restart_.ours || !is(RestartKind::penalty)) return in_goal_area(field_, Side::left, place);
        return std::abs(place.x + field_.half_length()) <= touching * field_.robot_size &&
               std::abs(place.y) < field_.goal.width / 2;
    }

    bool suits_other(Vec2 place) const {
        const double size = field_.robot_size;
        if (in_own_goal_area(place) || in_either_area(field_, Side::right, place, size)) return false;
        if (in_own_areas(place) && in_own_areas_ >= rules_.defenders.most.both_areas) return false;
        const bool own_half = place.x <= -size / 2;
        const Vec2 ball = restart_.ball;
        switch (restart_.kind) {
            case RestartKind::kick_off:
                return own_half && (restart_.ours || length(place) >= field_.centre_circle_radius + size / 2);
            case RestartKind::free_ball:
                return place.x * std::copysign(1.0, ball.x) <= -size / 2 ||
                       place.y * std::copysign(1.0, ball.y) <= -size / 2;
            case RestartKind::goal_kick: return restart_.ours || own_half;
            case RestartKind::free_kick:
                return restart_.ours ||
                       (wall_is_full_ ? own_half && distance(place, ball) > 4 * size : touches_own_area(place));
            case RestartKind::penalty: return restart_.ours ? own_half : place.x >= size / 2;
        }
        return false;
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

}  // namespace

Vec2 ball_place(const Field& field, RestartKind kind, Side side, Vec2 near) {
    const double goal_line = field.half_length();
    switch (kind) {
        case RestartKind::kick_off: break;
        case RestartKind::free_ball:
            return {std::copysign(goal_line - field.free_ball_mark.x, near.x),
                    std::copysign(field.half_width() - field.free_ball_mark.y, near.y)};
        case RestartKind::free_kick: return free_kick_place(field, near);
        case RestartKind::goal_kick:
            return {forward(side) * (field.goal_area.depth - goal_line),
                    std::copysign(field.goal_area.width / 4, near.y)};
        case RestartKind::penalty: return {forward(side) * (goal_line - field.penalty_mark), 0};
    }
    return {};
}

Restart restart_for(const Call& call, Team team, Side side) {
    return {call.kind, call.team == team, call.ball * forward(side)};
}

LineUp line_up(const Field& field, const Rules& rules, const RefereeState& state, const PerTeam<Squad>& squads) {
    LineUp result;
    const Call& call = state.call.value();
    const Team first = call.team.value_or(Team::blue);
    for (const Team team : {first, other(first)}) {
        const Side side = state.side_of(team);
        std::vector<Vec2> taken;
        for (const SeenRobot& robot : result.robots) taken.push_back(robot.pose.position * forward(side));
        const TeamPlacer placer(field, rules, restart_for(call, team, side), squads[team], std::move(taken));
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
