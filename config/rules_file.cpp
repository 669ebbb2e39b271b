#include "config/rules_file.hpp"

#include <algorithm>

#include "config/presets.hpp"
#include "config/section.hpp"
#include "config/spelling.hpp"
#include "config/yaml.hpp"

namespace mirobridge::config {
namespace {

constexpr Range any_time{0, 7200, "seconds"};
constexpr Range playing_time{1, 7200, "seconds"};
constexpr const char* never = "never";

/// In the order of `RestartKind`.
std::vector<std::string> restart_names() {
    return {"kick-off", "free-ball", "free-kick", "goal-kick", "penalty"};
}

/// For a foul that a league may not have.
template <typename T>
void read_or_never(const Section& section, std::string_view key, std::optional<T>& target, Range range) {
    const Value* value = section.find(key);
    if (value == nullptr) return;
    target = same_name(value->as_text(), never) ? std::nullopt : std::optional(T(value->as_number(range)));
}

void read_crowding(const Value& value, Rules::Crowding& rule) {
    const Section section(value, {"goal_area", "both_areas", "after", "only_with_ball", "remembered", "gives"});
    section.read("goal_area", rule.most.goal_area, {1, max_robots_per_team, "robots"});
    section.read("both_areas", rule.most.both_areas, {1, max_robots_per_team, "robots"});
    section.read("after", rule.after, any_time);
    section.read("only_with_ball", rule.only_with_ball);
    section.read("remembered", rule.remembered);
    section.read_choice("gives", rule.gives, restart_names());
}

void read_ties(const Section& file, Rules& rules) {
    const Section overtime(file.or_nothing("overtime"), {"halves", "half", "sudden_death"});
    overtime.read("halves", rules.overtime.halves, {0, 2});
    overtime.read("half", rules.overtime.half, playing_time);
    overtime.read("sudden_death", rules.overtime.sudden_death);
    const Section shoot_out(file.or_nothing("shoot_out"), {"kicks", "most_kicks", "time"});
    shoot_out.read("kicks", rules.shoot_out.kicks, {0, 100});
    rules.shoot_out.most_kicks = std::max(rules.shoot_out.most_kicks, rules.shoot_out.kicks);
    shoot_out.read("most_kicks", rules.shoot_out.most_kicks, {static_cast<double>(rules.shoot_out.kicks), 1000});
    shoot_out.read("time", rules.shoot_out.time, playing_time);
}

void read_fouls(const Section& file, Rules& rules) {
    read_crowding(file.or_nothing("defenders"), rules.defenders);
    read_crowding(file.or_nothing("attackers"), rules.attackers);
    const Section dead_ball(file.or_nothing("dead_ball"), {"after", "radius", "speed", "penalty_in_goal_area"});
    dead_ball.read("after", rules.dead_ball.after, playing_time);
    dead_ball.read("radius", rules.dead_ball.radius, {0, 1, "metres"});
    dead_ball.read("speed", rules.dead_ball.speed, {0, 1, "m/s"});
    dead_ball.read("penalty_in_goal_area", rules.dead_ball.penalty_in_goal_area);
    file.read("near_ball", rules.near_ball, {0.05, 2, "metres"});
    read_or_never(file, "keeper_blocked", rules.keeper_blocked, {0, 7200, "seconds, or `never`"});
    read_or_never(file, "keeper_holds", rules.keeper_holds, {1, 7200, "seconds, or `never`"});
    read_or_never(file, "pushing", rules.pushing, {0.02, 5, "metres, or `never`"});
}

Value to_value(const Rules::Crowding& rule) {
    return Value::map({{"goal_area", rule.most.goal_area},
                       {"both_areas", rule.most.both_areas},
                       {"after", rule.after.count()},
                       {"only_with_ball", rule.only_with_ball},
                       {"remembered", rule.remembered},
                       {"gives", restart_names().at(static_cast<std::size_t>(rule.gives))}});
}

}  // namespace

Rules read_rules(const Value& document) {
    check_version(document, 1);
    const Section file(document, {"version", "name", "half", "half_time", "forfeit_after", "change_sides", "time_outs",
                                  "time_out", "overtime", "shoot_out", "defenders", "attackers", "dead_ball",
                                  "near_ball", "keeper_blocked", "keeper_holds", "pushing", "goal_kick", "restarting"});
    if (document.as_map().empty()) document.fail("has no rules in it; add some, or give a preset's name");
    Rules rules{.name = "custom"};
    file.read("name", rules.name);
    file.read("half", rules.half, playing_time);
    file.read("half_time", rules.half_time, any_time);
    file.read("forfeit_after", rules.forfeit_after, any_time);
    file.read("change_sides", rules.change_sides);
    file.read("time_outs", rules.time_outs, {0, 100});
    file.read("time_out", rules.time_out, playing_time);
    read_ties(file, rules);
    read_fouls(file, rules);
    const Section goal_kick(file.or_nothing("goal_kick"), {"at_corner", "opponents_in_own_half"});
    goal_kick.read("at_corner", rules.goal_kick.at_corner);
    goal_kick.read("opponents_in_own_half", rules.goal_kick.opponents_in_own_half);
    const Section restarting(file.or_nothing("restarting"), {"ball_within", "still_for", "patience", "least_pause"});
    restarting.read("ball_within", rules.restarting.ball_within, {0.01, 1, "metres"});
    restarting.read("still_for", rules.restarting.still_for, {0.5, 60});
    restarting.read("patience", rules.restarting.patience, any_time);
    restarting.read("least_pause", rules.restarting.least_pause, {0, 60});
    return rules;
}

Value to_value(const Rules& rules) {
    const auto& [halves, half, sudden_death] = rules.overtime;
    const auto& [kicks, most_kicks, time] = rules.shoot_out;
    const auto& [after, radius, speed, penalty] = rules.dead_ball;
    const auto& [ball_within, still_for, patience, least_pause] = rules.restarting;
    Value value = Value::map();
    value.set("name", rules.name);
    value.set("half", rules.half.count());
    value.set("half_time", rules.half_time.count());
    value.set("forfeit_after", rules.forfeit_after.count());
    value.set("change_sides", rules.change_sides);
    value.set("time_outs", rules.time_outs);
    value.set("time_out", rules.time_out.count());
    value.set("overtime", Value::map({{"halves", halves}, {"half", half.count()}, {"sudden_death", sudden_death}}));
    value.set("shoot_out", Value::map({{"kicks", kicks}, {"most_kicks", most_kicks}, {"time", time.count()}}));
    value.set("defenders", to_value(rules.defenders));
    value.set("attackers", to_value(rules.attackers));
    value.set("dead_ball",
              Value::map(
                  {{"after", after.count()}, {"radius", radius}, {"speed", speed}, {"penalty_in_goal_area", penalty}}));
    value.set("near_ball", rules.near_ball);
    value.set("keeper_blocked", rules.keeper_blocked ? Value(rules.keeper_blocked->count()) : never);
    value.set("keeper_holds", rules.keeper_holds ? Value(rules.keeper_holds->count()) : never);
    value.set("pushing", rules.pushing ? Value(*rules.pushing) : never);
    value.set("goal_kick", Value::map({{"at_corner", rules.goal_kick.at_corner},
                                       {"opponents_in_own_half", rules.goal_kick.opponents_in_own_half}}));
    value.set("restarting", Value::map({{"ball_within", ball_within},
                                        {"still_for", still_for.count()},
                                        {"patience", patience.count()},
                                        {"least_pause", least_pause.count()}}));
    return value;
}

Rules parse_rules(std::string_view text, const std::string& name) {
    return read_rules(parse_yaml(text, name));
}

std::string to_text(const Rules& rules) {
    return to_yaml(to_value(rules));
}

Rules load_rules(const std::string& name_or_path) {
    return read_rules(load_preset_or_file("rules", argument("--rules", name_or_path)));
}

}  // namespace mirobridge::config
