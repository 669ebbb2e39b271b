#include "core/strategy/team/default_team.hpp"

#include <utility>

#include "core/strategy/analysis/robot_prediction.hpp"
#include "core/strategy/motion/shove.hpp"
#include "core/strategy/skills.hpp"
#include "core/strategy/skills/unsticker.hpp"
#include "core/strategy/team/assignment.hpp"
#include "core/strategy/team/detours.hpp"
#include "core/strategy/team/explanation.hpp"
#include "core/strategy/team/formation.hpp"
#include "core/strategy/team/pass_search.hpp"

namespace mirobridge {
namespace {

/// A robot that has been out of sight this long is stopped by the loop, so the team does without it.
constexpr Seconds lost_after{0.25};
constexpr Seconds penalty_time{5};
constexpr KeepOut strikers_bounds{.own_end = Area::goal_area};

class DefaultTeam final : public Strategy {
public:
    explicit DefaultTeam(TeamSettings settings) : settings_(std::move(settings)) {}

    Orders decide(const Situation& situation) override {
        Orders orders{};
        free_.clear();
        for (const Player& player : situation.players) {
            if (can_play(player)) free_.push_back(&player);
        }
        accelerations_.update(situation);
        if (const Player* keeper = pick_keeper(situation)) orders[keeper->number] = guard(situation, *keeper);
        decision_.striker.reset();
        decision_.posts.clear();
        if (situation.ball && !free_.empty()) {
            play_ball(situation, orders);
            man_posts(situation, orders);
        }
        for (const Player& player : situation.players) {
            WheelSpeeds& wheels = orders[player.number];
            if (player.number != keeper_) wheels = evade_shoves(situation, player, wheels, settings_.technique);
            wheels = unstickers_[player.number].filter(situation, player, wheels);
        }
        return orders;
    }

    void world_jumped() override {
        keeper_.reset();
        last_striker_.reset();
        decision_ = {};
        unstickers_ = {};
        accelerations_ = {};
        passes_.forget();
    }

    Places places_for(const Situation& situation, const Restart& restart) override {
        return set_piece(situation, formation_for(settings_, situation.field), restart);
    }

    std::vector<Drawing> drawings() const override {
        std::vector<Drawing> drawings;
        if (decision_.striker) passes_.draw(drawings);
        explain(decision_, drawings);
        return drawings;
    }

private:
    bool can_play(const Player& player) const {
        return player.unseen_for < lost_after && !unstickers_[player.number].is_lifeless();
    }

    const Player* take(const Player* player) {
        std::erase(free_, player);
        return player;
    }

    /// The lowest number, if it can play; then whoever is nearest the goal, for as long as that one can.
    const Player* pick_keeper(const Situation& situation) {
        // A robot on its own has a better chance in attack, unless it faces a penalty, as in a shoot-out.
        const std::optional<Restart>& restart = situation.game.restart;
        const bool faces_penalty = restart && restart->kind == RestartKind::penalty && !restart->ours &&
                                   situation.game.since_restart < penalty_time;
        if (free_.size() < (faces_penalty ? 1U : 2U)) {
            keeper_.reset();
            return nullptr;
        }
        const auto cost = [&](const Player* player) {
            const double claim = player->number == keeper_ ? 1e3 : !keeper_ && player->number == 0 ? 1e2 : 0;
            return distance(player->pose.position, {-situation.field.half_length(), 0}) - claim;
        };
        const Player* keeper = *std::ranges::min_element(free_, {}, cost);
        keeper_ = keeper->number;
        return take(keeper);
    }

    /// With a lifeless robot left in the goal area, the rules may leave no room for the keeper that replaces it.
    WheelSpeeds guard(const Situation& situation, const Player& keeper) const {
        const Field& field = situation.field;
        const auto stranded = [&](const Player& player) {
            return player.number != keeper.number && !can_play(player) &&
                   in_goal_area(field, Side::left, player.pose.position);
        };
        if (std::ranges::count_if(situation.players, stranded) < situation.game.defenders.goal_area) {
            return keep_goal(situation, keeper, settings_.technique);
        }
        return block(situation, keeper, field.goal_area.depth + field.robot_size, 0, strikers_bounds,
                     settings_.technique);
    }

    Interception first_rival(const Situation& situation, const BallPath& path) {
        // An opponent has moved on since it was last measured, and one that is speeding up is the greater danger.
        constexpr Seconds trend{0.05};
        rivals_.clear();
        for (const Opponent& opponent : situation.opponents) {
            Runner& runner = rivals_.emplace_back(as_runner(opponent));
            const Vec2 acceleration = accelerations_.of(opponent);
            runner.position +=
                at_constant_acceleration({}, runner.velocity, acceleration, trend) - runner.velocity * trend.count();
            runner.velocity += acceleration * trend.count();
        }
        const std::optional<RaceResult> race = race_to_ball(rivals_, path, touching_distance(situation.field));
        return race ? race->interception : Interception{Seconds(1e3), path.now().position};
    }

    /// Whoever can soonest send the ball forward. Only those who could touch it before then are planned for.
    const Player* pick_striker(const Situation& situation, Contest& contest) {
        const Field& field = situation.field;
        const Aim aim = plain_aim(field, contest.path.after(Seconds(0.3)).position, settings_.tactics);
        const auto nearness = [&](const Player* player) {
            if (contest.pinned_mate == player->pose.position) return 1e3;
            return player->number == last_striker_ ? 0 : distance(player->pose.position, contest.path.now().position);
        };
        std::ranges::stable_sort(free_, {}, nearness);
        const Player* striker = free_.front();
        Seconds least = Seconds::max();
        for (const Player* player : free_) {
            if (contest.pinned_mate == player->pose.position) continue;
            const Runner runner = as_runner(*player);
            if (contest.at_goal && !race_to_ball({&runner, 1}, contest.path, touching_distance(field), least)) continue;
            const std::optional<StrikePlan> plan =
                plan_strike(field, runner, contest.path, aim, contest.keep_out, settings_.technique);
            if (!plan) continue;
            const Seconds cost =
                plan->cost - Seconds(player->number == last_striker_ ? settings_.tactics.striker_loyalty : 0);
            if (cost >= least) continue;
            least = cost;
            striker = player;
            contest.at_goal = plan;
        }
        return take(striker);
    }

    std::optional<Vec2> pinned_mate(const Situation& situation) const {
        for (const Player& player : situation.players) {
            const auto presses = [&](const Opponent& opponent) {
                return distance(opponent.position, player.pose.position) < 1.5 * situation.field.robot_size;
            };
            if (unstickers_[player.number].is_held() && std::ranges::any_of(situation.opponents, presses))
                return player.pose.position;
        }
        return std::nullopt;
    }

    void play_ball(const Situation& situation, Orders& orders) {
        const BallPath path(*situation.ball, situation.ball_model, situation.field);
        Contest contest{path, strikers_bounds, {}, first_rival(situation, path)};
        contest.pinned_mate = pinned_mate(situation);
        const Player& striker = *pick_striker(situation, contest);
        if (std::exchange(last_striker_, striker.number) != striker.number) decision_.choice = {};

        decision_.pass.reset();
        const bool ours =
            contest.at_goal && contest.at_goal->time < contest.rival.time + Seconds(settings_.tactics.giving_way);
        if (settings_.passing.enabled && ours && !free_.empty()) {
            decision_.pass =
                passes_.update(situation, {contest.at_goal->ball.position, contest.at_goal->time, &striker, keeper_},
                               settings_.passing);
        } else {
            passes_.forget();
        }
        decision_.choice = choose_play(situation, striker, contest, decision_.pass, decision_.choice, settings_);
        decision_.striker = striker.pose.position;
        orders[striker.number] =
            detours_.toward(situation, striker, situation.ball->position,
                            carry_out(situation, striker, contest, decision_.choice, settings_.technique));

        constexpr double dithering = 0.08;  // halves of the field
        const double ball =
            path.after(std::min(contest.rival.time, Seconds(0.5))).position.x / situation.field.half_length();
        attacking_ = ball > settings_.tactics.attack_line + (attacking_ ? -dithering : dithering);
    }

    void man_posts(const Situation& situation, Orders& orders) {
        const Formation& formation = formation_for(settings_, situation.field);
        std::vector<Post>& posts = decision_.posts;
        lay_out(situation, attacking_ ? formation.attacking : formation.defending, free_.size(), posts);
        clear_apron(situation, settings_.tactics, posts);
        CostTable costs;
        for (std::size_t robot = 0; robot < free_.size(); ++robot) {
            const Player& player = *free_[robot];
            const Vec2 soon = at_constant_velocity(player.pose.position, player.velocity, Seconds(0.15));
            for (std::size_t post = 0; post < posts.size(); ++post) {
                const double kept = post_of_[player.number] == post ? settings_.tactics.post_loyalty : 0;
                // Squared, so that two short moves beat one long one.
                const double way = distance(soon, posts[post].place) + settings_.tactics.post_loyalty - kept;
                costs[robot][post] = way * way;
            }
        }
        const auto assigned = cheapest_assignment(costs, free_.size());
        for (std::size_t robot = 0; robot < free_.size(); ++robot) {
            const Player& player = *free_[robot];
            Post& post = posts[post_of_[player.number] = assigned[robot]];
            // A receiver offers itself before the pass is chosen, or it would come too late.
            if (decision_.pass && decision_.pass->receiver == player.number && post.job != Slot::Job::block) {
                post.place = receiving_place(situation.field, decision_.pass->point, settings_.passing);
                post.facing = decision_.pass->point - post.place;
                post.keep_out.far_end = Area::goal_area;
            }
            orders[player.number] = detours_.toward(
                situation, player, post.place,
                take_post(situation, player, post.place, post.facing, post.keep_out, settings_.technique));
        }
    }

    TeamSettings settings_;
    std::optional<int> keeper_;
    std::optional<int> last_striker_;
    bool attacking_ = false;
    std::array<std::size_t, max_robots_per_team> post_of_{};
    std::array<Unsticker, max_robots_per_team> unstickers_{};
    OpponentAccelerations accelerations_;
    PassSearch passes_;
    Detours detours_;
    Decision decision_;

    std::vector<const Player*> free_;  ///< those that have no job yet in this cycle
    std::vector<Runner> rivals_;
};

}  // namespace

std::unique_ptr<Strategy> make_team(TeamSettings settings) {
    return std::make_unique<DefaultTeam>(std::move(settings));
}

}  // namespace mirobridge
