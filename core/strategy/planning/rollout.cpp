#include "core/strategy/planning/rollout.hpp"

#include "core/strategy/analysis/interception.hpp"
#include "core/strategy/planning/valuation.hpp"

namespace mirobridge::planning {
namespace {

using Role = Bystander::Role;

constexpr double longest_drive = 1.5;  ///< s
constexpr double block_time = 0.45;    ///< s

/// 0 far below zero, ½ at zero and 1 far above. It is about ⅕ and ⅘ at ∓`width`.
double soft_step(double value, double width) {
    return 0.5 + 0.5 * value / std::sqrt(value * value + 2 * width * width);
}

/// That a robot gets to a ball which is `gap` away from where it coasts, if it could be `reach` away from there.
double chance_to_meet(double gap, double reach) {
    constexpr double blur = 0.01;  // m
    return std::clamp(1 - gap / (reach + blur), 0.0, 1.0);
}

/// A battery that has sagged past the controller's reserve slows the robot.
Limits limits_now(const Player& player) {
    constexpr double reserve = 0.15;
    Limits limits = player.limits;
    limits.speed *= std::clamp(player.strength / (1 - reserve), 0.1, 1.0);
    return limits;
}

}  // namespace

/// Follows a forecast, and shares its one unit of probability out among the ways in which it can end: a goal at either
/// end, a touch that goes wrong, an opponent's touch, or the ball still loose. Our own next touch is a choice and not a
/// chance, so it counts only where it is better than letting the ball run.
class Rollout::Appraisal {
public:
    Appraisal(const Rollout& rollout, const Option& option)
        : rollout_(rollout),
          field_(rollout.context_->situation.field),
          settings_(rollout.context_->settings),
          play_(option.play),
          forecast_(field_, rollout.steering_, rollout.dynamics_, rollout.outset_, option,
                    rollout.context_->path.after(option.meeting - rollout.outset_.time).position),
          struck_at_(rollout.outset_.ball.position) {}

    Outcome run(Trace* trace) {
        constexpr double least_open = 0.12;
        while (forecast_.time() < BallPath::horizon.count() && open_ > least_open) {
            const Forecast::Step step = forecast_.advance();
            ++outcome_.steps;
            if (trace != nullptr) trace->ball.push_back(ball().position);
            if (trace != nullptr && forecast_.is_driving()) trace->robot.push_back(forecast_.robot().position);
            if (forecast_.is_driving()) judge_driving(step);
            if (step.touch != Touch::none) judge_touch(step.touch);
            if (judge_goal(step.ball)) return finish();
            judge_opponents();
            judge_reception();
            if (!forecast_.is_driving() || !is_done_driving()) continue;
            // One that has missed a ball within its reach is not worth following further.
            if (!touched_at_ && goes_for_ball(play_) && deadline() < longest_drive * rollout_.slowness_) {
                outcome_.cost += 1;
                break;
            }
            stop_driving();
        }
        end_with(1, worth(ball(), own_control() - their_control()));
        return finish();
    }

private:
    /// The value of the whole option, if we play the ball again at some step.
    struct Reception {
        double chance;
        double value;
        const Bystander* receiver;  ///< null for the robot itself
        Vec2 place;
    };

    const BallState& ball() const { return forecast_.ball(); }

    /// How far from its coasting a robot can be by now, if it began to act at `since`.
    double reach(double since) const {
        const double time = std::max(0.0, forecast_.time() - since);
        const double gaining = std::min(time, rollout_.limits_.speed / rollout_.limits_.acceleration);
        return rollout_.limits_.acceleration * gaining * (time - gaining / 2);
    }
    double their_reach() const { return settings_.opponent_reach * reach(they_act_); }

    double own_control() const {
        return ball_control(field_, ball().position, forecast_.robot().position, forecast_.gap() - reach(robot_acts_));
    }
    double control_of(const Bystander* opponent, double gap) const {
        return opponent == nullptr ? 0 : ball_control(field_, -ball().position, -opponent->body.position, gap);
    }
    double their_control() const {
        constexpr double keepers_reluctance = 0.05;  // m
        const double rivals_gap = forecast_.rival().gap - their_reach();
        const double keepers_gap = forecast_.keeper().gap + keepers_reluctance;
        return rivals_gap < keepers_gap ? control_of(forecast_.rival().robot, rivals_gap)
                                        : control_of(forecast_.keeper().robot, keepers_gap);
    }
    double worth(const BallState& ball, double edge) const {
        Keepers keepers;
        if (rollout_.is_keeper()) keepers.ours = forecast_.robot().position;
        if (const Bystander* keeper = forecast_.our_keeper()) keepers.ours = keeper->body.position;
        if (const Bystander* keeper = forecast_.keeper().robot) keepers.theirs = keeper->body.position;
        return ball_worth(field_, ball, edge, keepers, settings_);
    }

    /// This `share` of what is still open ends here, and is worth `value`.
    void end_with(double share, double value) {
        (value > 0 ? outcome_.reward : outcome_.risk) += open_ * share * std::abs(value);
        open_ *= 1 - share;
    }

    double foul_risk(Vec2 place) const {
        if (rollout_.is_keeper()) return straying(field_, place);
        const bool is_full = place.x < 0 ? rollout_.own_area_is_full_ : rollout_.far_area_is_full_;
        return is_full ? settings_.penalty_cost * trespass(field_, place) : 0;
    }

    void judge_driving(const Forecast::Step& step) {
        constexpr double bump_cost = 0.007;  // goals for each m/s
        const double risk = foul_risk(forecast_.robot().position);
        // There is time to think again about what lies far ahead.
        worst_foul_ = std::max(worst_foul_, risk * (1 - 0.4 * std::min(forecast_.time(), 1.0)));
        outcome_.cost += risk * step.duration + bump_cost * step.bumped;
    }

    void judge_touch(Touch touch) {
        struck_at_ = ball().position;
        struck_by_ = touch;
        if (touched_at_) return;
        const double now = touched_at_.emplace(forecast_.time());
        constexpr double least_doubt = 0.05;
        constexpr double doubt_of_corner = 0.15;
        const double ours = ball_control(field_, struck_at_, forecast_.robot().position, field_.robot_size);
        end_with(
            std::min(1.0, least_doubt + settings_.uncertainty * now + (touch == Touch::corner ? doubt_of_corner : 0)),
            worth({struck_at_}, ours - their_control()));

        // Nobody knew where the ball would go, so only a share of their time so far was of use.
        constexpr double anticipation = 0.6;
        constexpr double reaction = 0.05;  // s
        they_act_ += (1 - anticipation) * (now - they_act_) + reaction;
        mates_act_ = (1 - anticipation) * now + reaction;
        keeper_acts_ = now + 2 * reaction;
        lost_ = 0;
    }

    /// True if the ball is in a goal. Its aim is not exact, so a near miss may go in, and a near hit may not.
    bool judge_goal(const Segment& way) {
        const double line = field_.half_length() - field_.ball_radius;
        if (std::abs(way.to.x) < line) return false;
        // A goal against us has to outweigh the worst place for the ball, or nothing would be risked by it.
        constexpr double goal_against = 1.5;
        constexpr double discount = 0.15;  // 1/s
        const double goal = (way.to.x > 0 ? 1 : -goal_against) * (1 - discount * forecast_.time());
        if (!reached_line_ && std::abs(way.from.x) < line - 1e-4) {
            reached_line_ = true;
            constexpr double aim_error = 0.05;  // rad
            const double error = field_.ball_radius / 3 +
                                 distance(way.to, struck_at_) * (struck_by_ == Touch::corner ? 2.5 : 1) * aim_error;
            const Vec2 along = way.to - way.from;
            const double y = way.from.y + along.y * (line - std::abs(way.from.x)) / std::abs(along.x);
            const double inside = field_.goal.width / 2 - field_.ball_radius - std::abs(y);
            if (inside >= 0) on_target_ = soft_step(inside, error);
            if (inside < 0) end_with(soft_step(inside, error) * std::min(1.0, 2 * std::abs(unit(along).x)), goal);
        }
        if (std::abs(ball().position.x) < field_.half_length() + field_.ball_radius) return false;
        end_with(on_target_, goal);
        end_with(1, worth({{std::copysign(line, way.to.x), std::copysign(field_.goal.width, way.to.y)}}, 0));
        return true;
    }

    void judge_opponents() {
        constexpr double keeper_reach = 0.25;  // m, since it stays at its goal
        // Contact is predicted well at first, so a ball that an opponent touches already is not lost at once.
        constexpr double loss_rate = 2.5;  // 1/s
        constexpr double least_change = 0.04;
        const auto& [rival, rivals_gap] = forecast_.rival();
        const auto& [keeper, keepers_gap] = forecast_.keeper();
        const double to_rival = chance_to_meet(rivals_gap, their_reach());
        const double to_keeper =
            chance_to_meet(keepers_gap, std::min(keeper_reach, 0.8 * settings_.opponent_reach * reach(keeper_acts_)));
        const double lost = std::min(std::max(to_rival, to_keeper), loss_rate * forecast_.time());
        if (lost < lost_ + least_change) return;
        end_with((lost - lost_) / (1 - lost_),
                 worth(ball(), own_control() - control_of(to_keeper > to_rival ? keeper : rival, 0)));
        lost_ = lost;
    }

    void judge_reception() {
        constexpr double least_chance = 0.2;
        constexpr double spacing = 0.08;  // s
        if (forecast_.time() < next_reception_ || reception_count_ + 2 > receptions_.size()) return;
        const auto offer = [&](double chance, Vec2 robot, const Bystander* receiver, double bonus) {
            const double waited = forecast_.time() - std::min(robot_acts_, forecast_.time());
            const double value = worth(ball(), ball_control(field_, ball().position, robot, 0) - their_control()) +
                                 bonus - settings_.time_cost * waited;
            receptions_[reception_count_++] = {chance, outcome_.reward - outcome_.risk + open_ * value, receiver,
                                               ball().position};
            next_reception_ = forecast_.time() + spacing;
        };
        const double own = forecast_.is_driving() ? 0 : chance_to_meet(forecast_.gap(), reach(robot_acts_));
        if (own > least_chance) offer(own, forecast_.robot().position, nullptr, 0);
        const auto& [mate, gap] = forecast_.mate();
        if (!touched_at_ || mate == nullptr || mate->role != Role::receiver) return;
        const double mates = chance_to_meet(gap, mate->strength * reach(mates_act_));
        if (mates <= least_chance) return;
        offer(mates, mate->body.position, mate,
              rollout_.context_->passing.bonus * threat(field_, ball().position, settings_));
    }

    double deadline() const {
        constexpr double getting_behind = 0.8;  // s
        return std::min(longest_drive * rollout_.slowness_,
                        getting_behind * rollout_.slowness_ + 1.3 * rollout_.soonest_.count());
    }

    bool is_done_driving() const {
        constexpr double follow_through = 0.35;  // s
        constexpr double escaped = 0.1;          // m
        if (!touched_at_) return forecast_.time() > (goes_for_ball(play_) ? deadline() : block_time);
        return forecast_.time() > *touched_at_ + follow_through * rollout_.slowness_ || forecast_.gap() > escaped;
    }

    void stop_driving() {
        constexpr double recovery = 0.05;  // s
        forecast_.stop_driving();
        robot_acts_ = forecast_.time() + recovery;
        const RigidBody& robot = forecast_.robot();
        const Vec2 braking = robot.velocity * (length(robot.velocity) / (2 * rollout_.limits_.braking));
        constexpr double unswerving = 0.7;  // the chance that it cannot turn away either
        outcome_.cost += std::max({worst_foul_, unswerving * foul_risk(robot.position + braking),
                                   unswerving * foul_risk(robot.position + braking / 2)});
        if (rollout_.is_keeper()) {
            constexpr double leaving_line = 0.01;  // goals
            outcome_.cost += play_ == Play::keep ? 0 : leaving_line;
            return;
        }
        constexpr double lining_up = 0.5;  // s
        const double to_go = 1.5 * std::max(0.0, forecast_.gap()) / running_speed(rollout_.limits_) + lining_up;
        outcome_.cost += settings_.time_cost * touched_at_.value_or(std::max(forecast_.time(), block_time) + to_go);
    }

    Outcome finish() {
        if (forecast_.is_driving()) stop_driving();
        const double running_on = outcome_.reward - outcome_.risk;
        double most = 0;
        for (const Reception& reception : std::span(receptions_).first(reception_count_)) {
            const double gain = reception.chance * (reception.value - running_on);
            if (gain <= most) continue;
            most = gain;
            outcome_.pass.reset();
            if (reception.receiver != nullptr) outcome_.pass = {reception.receiver->number, reception.place};
        }
        outcome_.reward += most;
        outcome_.ball = outcome_.pass ? outcome_.pass->place : ball().position;
        // A ball that has been jammed for long is worth freeing, even to a slightly worse place.
        constexpr double stall_cost = 0.03;  // goals for each second
        const double moved = distance(outcome_.ball, rollout_.outset_.ball.position) / (2 * field_.robot_size);
        const double stalled_for = std::min(rollout_.context_->stalled_for.count(), 3.0);
        outcome_.cost += stall_cost * stalled_for / (1 + moved * moved);
        return outcome_;
    }

    const Rollout& rollout_;
    const Field& field_;
    const PlanSettings& settings_;
    Play play_;
    Forecast forecast_;
    Outcome outcome_;
    double open_ = 1;  ///< the chance that it has not ended yet
    double lost_ = 0;  ///< the chance that an opponent has played the ball, since our first touch if there was one
    double worst_foul_ = 0;

    std::optional<double> touched_at_;  ///< s, first
    Vec2 struck_at_;                    ///< last
    Touch struck_by_ = Touch::none;
    bool reached_line_ = false;
    double on_target_ = 0.85;  ///< for a ball that comes in along the end wall

    // s since the outset, from which each goes for the ball. Opponents were last seen before the outset.
    double they_act_ = -0.03;
    double keeper_acts_ = 0;
    double mates_act_ = 0;
    double robot_acts_ = 1e3;

    std::array<Reception, 16> receptions_;
    std::size_t reception_count_ = 0;
    double next_reception_ = 0;
};

Rollout::Rollout(const Context& context, const Player& player, WheelSpeeds under_way)
    : context_(&context),
      number_(player.number),
      limits_(limits_now(player)),
      slowness_(std::clamp(std::sqrt(Limits{}.acceleration / limits_.acceleration), 1.0, 1.4)),
      steering_(context.situation.field, limits_),
      dynamics_(context.situation.field, context.situation.ball_model, limits_, context.obstacles),
      outset_{context.situation.time,
              context.path.now(),
              body_of(player),
              {(under_way.left + under_way.right) / 2, (under_way.right - under_way.left) / limits_.track},
              context.period.count()},
      soonest_(
          earliest_interception(as_runner(player), context.path, touching_distance(context.situation.field)).time) {
    const Situation& situation = context.situation;
    constexpr double entering = 0.02;  // m
    int at_far_end = 0;
    for (const Player& mate : situation.players) {
        if (mate.number == number_) continue;
        // Whatever the rules allow, a second robot is in the keeper's way.
        own_area_is_full_ |=
            mate.number == context.keeper || in_goal_area(situation.field, Side::left, mate.pose.position);
        at_far_end += in_goal_area(situation.field, Side::right, mate.pose.position, entering) ? 1 : 0;
    }
    far_area_is_full_ = at_far_end >= situation.game.attackers.goal_area;
    add_bystanders();
}

/// The keepers, and those that are nearest to the robot or to the ball's way forward.
void Rollout::add_bystanders() {
    const Situation& situation = context_->situation;
    const Vec2 ahead_of_ball = context_->path.after(Seconds(0.3)).position + Vec2{0.25, 0};
    const auto remoteness = [&](const Bystander& other) {
        const Vec2 at = other.body.position;
        if (other.role == Role::their_keeper || other.role == Role::our_keeper) return 0.0;
        return std::min(distance(at, ahead_of_ball), 2 * distance(at, outset_.robot.position));
    };
    const auto add = [&](const Bystander& other) {
        if (outset_.other_count < Outset::most_others) {
            outset_.others[outset_.other_count++] = other;
            return;
        }
        Bystander& furthest = *std::ranges::max_element(outset_.others, {}, remoteness);
        if (remoteness(other) < remoteness(furthest)) furthest = other;
    };
    const auto keeper = std::ranges::max_element(situation.opponents, {}, [&](const Opponent& opponent) {
        return -distance(opponent.position, {situation.field.half_length(), 0});
    });
    for (const Opponent& opponent : situation.opponents) {
        const bool keeps = &opponent == &*keeper && in_goal_area(situation.field, Side::right, opponent.position);
        const Vec2 axis = opponent.heading ? opponent.heading->direction() : unit(opponent.velocity);
        add({{opponent.position, axis, opponent.velocity}, keeps ? Role::their_keeper : Role::opponent});
    }
    for (const Player& mate : situation.players) {
        const bool receives =
            context_->passing.enabled && context_->field_players[static_cast<std::size_t>(mate.number)];
        const Role role = mate.number == context_->keeper ? Role::our_keeper : receives ? Role::receiver : Role::mate;
        if (mate.number != number_) add({body_of(mate), role, mate.number, std::min(1.0, mate.strength)});
    }
}

[[gnu::flatten]] Outcome Rollout::run(const Option& option, Trace* trace) const {
    return Appraisal(*this, option).run(trace);
}

}  // namespace mirobridge::planning
