#include "core/strategy/scenes/kicker.hpp"

#include <utility>

#include "core/error.hpp"
#include "core/strategy/actions.hpp"
#include "core/strategy/scenes/kick_plan.hpp"

namespace mirobridge {
namespace {

constexpr Seconds horizon{2.5};
constexpr Seconds look_every{0.01};
constexpr Seconds follow_through{0.25};
constexpr Seconds settling{0.3};           ///< to stand still and true, once it is about there
constexpr double widest_aside = 0.6;       ///< rad off the best heading
constexpr double near_kick_place = 0.008;  ///< m between the foot and where it has to be

/// Whether the robot can put its foot in place by turning on the spot and inching along.
bool is_within_reach(const Player& player, const KickPlan& plan) {
    const Vec2 way = plan.foot - player.pose.position;
    return (Angle::of(way) - plan.heading).size() < widest_aside && std::abs(length(way) - plan.reach) < plan.reach / 2;
}

Seconds time_to_get_ready(const Player& player, const KickPlan& plan) {
    const Limits& limits = player.limits;
    const Vec2 way = plan.foot - player.pose.position;
    const auto drive = [&](double span) {
        return Seconds(2.3 * std::sqrt(span / limits.acceleration) + 0.3 * span / limits.speed);
    };
    if (is_within_reach(player, plan)) {
        return drive(std::abs(length(way) - plan.reach)) +
               Seconds(2 * (Angle::of(way) - player.pose.heading).size() / limits.turn_gain) + settling / 3;
    }
    return drive(distance(player.pose.position, plan.stand())) + settling + Seconds(2 / limits.turn_gain);
}

WheelSpeeds get_ready(const Player& player, const KickPlan& plan) {
    if (!is_within_reach(player, plan)) return go_to(player, plan.stand(), 0.1);
    const Vec2 foot = player.pose.to_local(plan.foot);
    const double turn = Angle::of(foot).radians();
    const double gap = length(foot) - plan.reach;
    return move(player, std::copysign(stopping_speed(player, std::abs(gap)), gap) * std::cos(turn) * 1.3,
                1.5 * player.limits.turn_gain * turn);
}

class Kicker final : public Strategy {
public:
    Orders decide(const Situation& situation) override {
        read_scene(situation);
        period_ = std::max(situation.time - std::exchange(now_, situation.time), Seconds(1e-3));
        Orders orders{};
        const auto player = std::ranges::find(situation.players, number_, &Player::number);
        if (now_ < swung_at_ + follow_through) {
            if (player != situation.players.end()) orders[number_] = get_ready(*player, *plan_);
            return orders;
        }
        swing_ = {Leg::drawn_back, leg_.top_speed / 2};
        flight_.clear();
        plan_.reset();
        if (player == situation.players.end() || !situation.ball) return orders;

        BallState ball = *situation.ball;
        for (Seconds time{}; time < horizon && !ball.is_rolling(); time += look_every) {
            flight_.push_back(ball);
            ball = predict_ball(ball, situation.ball_model, situation.field, look_every);
        }
        keep_appointment(situation, *player);
        if (!plan_) make_appointment(situation, *player);
        if (plan_) orders[number_] = get_ready(*player, *plan_);
        return orders;
    }

    Swing swing_of(int /*number*/) const override { return swing_; }
    bool lines_up() const override { return false; }
    void world_jumped() override { meeting_ = swung_at_ = long_ago; }

    std::vector<Drawing> drawings() const override {
        std::vector<Drawing> drawings;
        for (std::size_t i = 1; i < flight_.size(); ++i) {
            if (flight_[i].climb > flight_[i - 1].climb) drawings.push_back({.at = flight_[i].position});
        }
        if (plan_)
            drawings.push_back(
                {.shape = Drawing::Shape::arrow, .at = plan_->foot, .to = target_.flat(), .label = "kick"});
        return drawings;
    }

private:
    static constexpr Seconds long_ago{-1e9};

    void read_scene(const Situation& situation) {
        if (!situation.scene) throw Error("kicker needs a scene; give one with --scene, such as kick");
        const Scene& scene = *situation.scene;
        const auto robot =
            std::ranges::find_if(scene.robots, [](const SceneRobot& one) { return one.leg.has_value(); });
        if (robot == scene.robots.end())
            throw Error("kicker needs a robot with a leg; add `leg: true` to one in the scene");
        if (scene.targets.empty()) throw Error("kicker needs a target; add one to the scene");
        number_ = robot->id.number;
        leg_ = *robot->leg;
        body_radius_ = robot->radius();
        target_ = scene.targets.front().centre;
    }

    std::optional<KickPlan> plan_for(const Situation& situation, const Player& player, Seconds in) const {
        const BallState ball = predict_ball(*situation.ball, situation.ball_model, situation.field, in);
        const std::optional<KickPlan> best = plan_kick(situation, leg_, ball, target_);
        if (!best || !is_within_reach(player, *best)) return best;
        return plan_kick(situation, leg_, ball, target_, Angle::of(best->foot - player.pose.position));
    }

    /// Plans again for the moment that was chosen, and swings when it has come.
    void keep_appointment(const Situation& situation, const Player& player) {
        if (meeting_ < now_) return;
        plan_ = plan_for(situation, player, meeting_ - now_);
        if (!plan_) return;
        // A swing can start only with a cycle, so the meeting moves to suit.
        const double cycles = std::max(0.0, std::round((meeting_ - now_ - plan_->swing_time) / period_));
        const Seconds in = cycles * period_ + plan_->swing_time;
        const std::optional<KickPlan> exact = plan_for(situation, player, in);
        if (exact) plan_ = exact;
        if (exact && in < settling) meeting_ = now_ + in;
        if (time_to_get_ready(player, *plan_) > meeting_ - now_ + settling) plan_.reset();
        if (cycles > 0 || !plan_) return;
        meeting_ = long_ago;
        if (exact && distance(player.pose.to_field({exact->reach, 0}), exact->foot) < near_kick_place) {
            swing_ = {Leg::kicked_out, exact->speed};
            swung_at_ = now_;
        } else {
            plan_.reset();
        }
    }

    /// Prefers the top of a bounce, where the ball is slowest and an error of timing matters least.
    void make_appointment(const Situation& situation, const Player& player) {
        double least = 1e9;
        for (std::size_t step = 0; step < flight_.size(); ++step) {
            const Seconds in = static_cast<double>(step) * look_every;
            const std::optional<KickPlan> plan = plan_kick(situation, leg_, flight_[step], target_);
            if (!plan || in < plan->swing_time + period_ || !has_room(situation.field, *plan, step)) continue;
            if (!is_robust(situation, step)) continue;
            const double lateness = std::max(0.0, (time_to_get_ready(player, *plan) - in).count());
            const double cost = std::abs(flight_[step].climb) + 0.3 * in.count() + 10 * lateness;
            if (cost >= least) continue;
            least = cost;
            plan_ = plan;
            meeting_ = now_ + in;
        }
    }

    /// The moment will shift as the flight becomes better known, so it has to have good ones on both sides.
    bool is_robust(const Situation& situation, std::size_t step) const {
        return step >= 2 && step + 2 < flight_.size() && plan_kick(situation, leg_, flight_[step - 2], target_) &&
               plan_kick(situation, leg_, flight_[step + 2], target_);
    }

    /// Whether the robot fits there, and the ball does not hit it on the way.
    bool has_room(const Field& field, const KickPlan& plan, std::size_t step) const {
        const auto hits = [&](const BallState& ball) {
            return ball.height < field.robot_height &&
                   distance(ball.position, plan.stand()) < body_radius_ + field.ball_radius;
        };
        const std::size_t last_steps = std::min<std::size_t>(step, 40);
        return distance_to_edge(field, plan.stand()) > body_radius_ &&
               std::ranges::none_of(std::span(flight_).subspan(step - last_steps, last_steps), hits);
    }

    int number_ = 0;
    Leg leg_;
    double body_radius_ = 0;
    Vec3 target_;

    Seconds now_{};
    Seconds period_{};
    std::vector<BallState> flight_;  ///< at each `look_every`, until it rolls
    Seconds meeting_ = long_ago;
    std::optional<KickPlan> plan_;
    Seconds swung_at_ = long_ago;
    Swing swing_;
};

}  // namespace

std::unique_ptr<Strategy> make_kicker() {
    return std::make_unique<Kicker>();
}

}  // namespace mirobridge
