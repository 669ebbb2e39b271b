#include "core/strategy/planning/proposals.hpp"

namespace mirobridge::planning {
namespace {

double squared(double value) {
    return value * value;
}

}  // namespace

Proposals::Proposals(const Context& context, const Player& player, const Rollout& rollout, Random& random)
    : context_(&context), field_(&context.situation.field), player_(&player), rollout_(&rollout), random_(&random) {}

Option Proposals::fresh() {
    Random& random = *random_;
    const BallPath& path = context_->path;
    const Seconds soonest = std::min(rollout_->soonest(), Seconds(1.3));
    // Mostly about as soon as it can, and now and then much later.
    Seconds wait = soonest * random.uniform(0.9, 1.4);
    wait += Seconds(0.6 * std::pow(random.uniform(), 3));
    if (length(path.now().velocity) < 0.1 || random.chance(0.25)) wait = {};

    Option option{.play = draw_play(),
                  .meeting = context_->situation.time + wait,
                  .orbit = field_->robot_size + 0.25 * squared(random.uniform()),
                  .curl = random.uniform(0.7, 3),
                  .pace = random.uniform(0.8, 1.7)};
    aim(option, path.after(std::max(wait, std::min(soonest, Seconds(0.3)))).position);
    constexpr double with_opening = 0.45;
    if (random.chance(with_opening)) add_opening(option);
    return option;
}

Play Proposals::draw_play() {
    const bool keeps = rollout_->is_keeper();
    const bool is_close = rollout_->soonest() < Seconds(0.4);
    const std::array<std::pair<Play, double>, 8> shares{{{Play::shoot, keeps ? 0 : 28},
                                                         {Play::carry, keeps ? 0 : 8},
                                                         {Play::keep, keeps ? 36 : 0},
                                                         {Play::off_wall, 8},
                                                         {Play::clear, 24},
                                                         {Play::spin, is_close ? 17 : 4},
                                                         {Play::pass, context_->passing.enabled ? 10 : 0},
                                                         {Play::block, 10}}};
    double total = 0;
    for (const auto& [play, share] : shares) total += share;
    double draw = random_->uniform(0, total);
    for (const auto& [play, share] : shares) {
        draw -= share;
        if (draw < 0) return play;
    }
    return Play::block;
}

const Player* Proposals::draw_receiver() {
    const Player* receiver = nullptr;
    int seen = 0;
    for (const Player& mate : context_->situation.players) {
        const bool is_free =
            mate.number != player_->number && context_->field_players[static_cast<std::size_t>(mate.number)];
        if (is_free && random_->chance(1.0 / ++seen)) receiver = &mate;
    }
    return receiver;
}

void Proposals::aim(Option& option, Vec2 ball) {
    Random& random = *random_;
    const Field& field = *field_;
    const Vec2 goal{field.half_length() + field.ball_radius, random.within(0.45 * field.goal.width)};
    const Vec2 run = unit(ball - player_->pose.position);
    option.target = goal;
    switch (option.play) {
        case Play::shoot: return;
        case Play::carry: option.power = random.uniform(0.2, 0.8); return;
        case Play::off_wall: {
            // From along the wall to the goal's mirror image, which a dull wall puts further out.
            const double wall = std::copysign(field.half_width() - field.ball_radius, ball.y);
            const double bounce = std::max(0.3, context_->situation.ball_model.wall_bounce);
            option.target.y = wall + (wall - goal.y) * squared(random.uniform()) / bounce;
            return;
        }
        case Play::clear: {
            const Vec2 onward = run + unit(goal - ball) * random.uniform(0, 1.5);
            option.target = ball + unit(onward + left_of(run) * random.within(0.6));
            if (random.chance(0.4)) option.offset = random.within(0.7 * field.robot_size);
            return;
        }
        case Play::spin: {
            option.target = ball + run;
            option.offset = random.within(field.robot_size);
            option.curl = 0.5;
            option.power = random.uniform(0.2, 1);
            const double onward = cross(run - left_of(run) * (2 * option.offset / field.robot_size), goal - ball);
            const double way = random.chance(0.8) ? onward : -onward;
            option.spin_range = std::copysign(field.robot_size * random.uniform(0.85, 1.4), way);
            return;
        }
        case Play::pass:
            if (const Player* mate = draw_receiver()) {
                option.target = mate->pose.position + unit(goal - mate->pose.position) * random.uniform(0.1, 0.45);
                option.power = random.uniform(0.5, 1.3);
            } else {
                option.play = Play::shoot;
            }
            return;
        case Play::block: option.target = place_to_block(); return;
        case Play::keep:
            option.target = {field.robot_size * random.uniform(0, 0.8) - field.half_length(),
                             std::clamp(ball.y + random.within(2 * field.robot_size), -0.6 * field.goal.width,
                                        0.6 * field.goal.width)};
    }
}

/// Between the ball's way and our goal.
Vec2 Proposals::place_to_block() {
    Random& random = *random_;
    const Vec2 ball = context_->path.after(Seconds(random.uniform(0, 0.8))).position;
    const Vec2 behind = ball + unit(Vec2{-field_->half_length(), 0} - ball) * random.uniform(0.05, 0.45);
    return clamp_to_field(*field_, behind + Vec2{random.within(0.05), random.within(0.05)}, 0.6 * field_->robot_size);
}

void Proposals::add_opening(Option& option) {
    constexpr double hardest_spin = 20;  // rad/s
    const Limits& limits = player_->limits;
    const double spin = std::pow(random_->within(1), 3) * std::min(2 * limits.speed / limits.track, hardest_spin);
    const double speed = limits.speed - std::abs(spin) * limits.track / 2;
    option.opening = {random_->chance(0.5) ? speed : -speed, spin};
    option.opening_ends = context_->situation.time + Seconds(random_->uniform(0.05, 0.35));
}

Option Proposals::near(Option option) {
    Random& random = *random_;
    const Seconds now = context_->situation.time;
    const double size = random.chance(0.5) ? 0.3 : 1;
    const auto noise = [&](double most) {
        const double first = random.within(most);
        return size * (first + random.within(most));
    };
    // Few numbers change at once, so that a gain in one is not hidden by a loss in another.
    const auto seldom = [&](double most) { return random.chance(0.35) ? noise(most) : 0; };
    if (option.play == Play::keep) {
        option.target += Vec2{noise(0.02), noise(0.08)};
    } else if (option.play == Play::block) {
        option.target = clamp_to_field(*field_, option.target + Vec2{noise(0.08), noise(0.08)}, field_->robot_size / 2);
    } else {
        const Seconds wait = std::max(Seconds(0), option.meeting - now);
        if (random.chance(0.7))
            option.target += left_of(option.target - context_->path.after(wait).position) * noise(0.3);
        option.meeting = now + wait + (wait + Seconds(0.3)) * seldom(0.2);
        option.orbit = std::clamp(option.orbit * (1 + seldom(0.3)), 0.05, 0.6);
        option.curl = std::clamp(option.curl * (1 + seldom(0.4)), 0.2, 5.0);
        option.pace = std::clamp(option.pace * (1 + seldom(0.3)), 0.4, 3.0);
        option.offset = std::clamp(option.offset + seldom(0.02), -0.1, 0.1);
        option.power = std::clamp(option.power + seldom(0.3), 0.1, 1.2);
        option.spin_range *= 1 + seldom(0.15);
    }
    if (option.opening_ends > now) {
        option.opening_ends += Seconds(seldom(0.08));
        option.opening.spin += seldom(3);
    } else if (random.chance(0.15)) {
        add_opening(option);
    }
    return option;
}

}  // namespace mirobridge::planning
