#include "tools/sdk/gym/environment.hpp"

#include "core/error.hpp"

namespace mirobridge::gym {

Environment::Environment(const EpisodeSettings& task, std::uint64_t seed)
    : task_(&task), random_(seed), opponent_(task.make_opponent()) {
    reset();
}

void Environment::reset() {
    PerTeam<Strategy*> strategies;
    strategies[task_->team] = &puppet_;
    strategies[other(task_->team)] = opponent_.get();
    loop_.reset();
    arena_.emplace(task_->setup, static_cast<std::uint64_t>(random_.uniform(0, 1e15)));
    loop_.emplace(task_->setup, *arena_, strategies);
    if (task_->scatter) loop_->apply(input::Place{scattered()});
    opponent_->world_jumped();
    loop_->sense();
    situation_ = loop_->situation_for(task_->team);
    over_ = false;
}

Environment::Outcome Environment::step(std::span<const float> action) {
    if (over_) {
        reset();
        return {};
    }
    for (const Player& player : situation_.players) {
        const auto speed = [&](std::size_t wheel) {
            return std::clamp<double>(action[2 * static_cast<std::size_t>(player.number) + wheel], -1, 1) *
                   player.limits.speed;
        };
        puppet_.orders[player.number] = {speed(0), speed(1)};
    }
    const RefereeState& referee = loop_->referee();
    for (int cycle = 0; cycle < task_->cycles_a_step && !over_; ++cycle) {
        loop_->act();
        if (loop_->stopped()) throw Error(loop_->arming().cause());
        loop_->take_notices();
        // A call has put everything somewhere else, which is no part of this episode.
        over_ = referee.calls > 0;
        if (!over_) loop_->sense();
    }
    if (!over_) situation_ = loop_->situation_for(task_->team);
    over_ |= situation_.time >= task_->longest_episode - Seconds(1e-6);
    const int lead = referee.score[task_->team] - referee.score[other(task_->team)];
    return {static_cast<float>(lead), lead != 0 ? 1.0F : 0.0F, over_ && lead == 0 ? 1.0F : 0.0F};
}

void Environment::observe(std::span<float> observation) const {
    std::ranges::fill(observation, 0.0F);
    const auto write = [&](std::size_t at, std::initializer_list<double> values) {
        for (const double value : values) observation[at++] = static_cast<float>(value);
    };
    if (const std::optional<BallState>& ball = situation_.ball) {
        write(0, {ball->position.x, ball->position.y, ball->velocity.x, ball->velocity.y});
    }
    for (const Player& player : situation_.players) {
        const Vec2 at = player.pose.position;
        const Vec2 front = player.pose.heading.direction();
        write(4 + 7 * static_cast<std::size_t>(player.number),
              {at.x, at.y, front.x, front.y, player.velocity.x, player.velocity.y, player.spin});
    }
    for (const Opponent& robot : situation_.opponents) {
        write(4 + 7 * task_->robots() + 4 * static_cast<std::size_t>(robot.number),
              {robot.position.x, robot.position.y, robot.velocity.x, robot.velocity.y});
    }
}

World Environment::scattered() {
    const Field& field = task_->setup.field;
    std::vector<Vec2> taken;
    const auto free_place = [&] {
        constexpr int most_tries = 100;
        const double room = 1.5 * field.robot_size;
        Vec2 place;
        for (int tries = 0; tries < most_tries; ++tries) {
            const double x = random_.uniform(-field.half_length(), field.half_length());
            place = clamp_to_field(field, {x, random_.uniform(-field.half_width(), field.half_width())}, room / 2);
            if (std::ranges::none_of(taken, [&](Vec2 other) { return distance(other, place) < room; })) break;
        }
        return taken.emplace_back(place);
    };
    World world{.ball = BallState{free_place()}};
    for (const Team team : both_teams) {
        for (RobotId id{team, 0}; id.number < field.robots_per_team; ++id.number) {
            world.robots.push_back({{{free_place(), Angle::from_radians(random_.uniform(-pi, pi))}}, id});
        }
    }
    return world;
}

}  // namespace mirobridge::gym
