#include "core/strategy/team/explanation.hpp"

namespace mirobridge {
namespace {

std::string percent(double share) {
    return std::to_string(std::lround(100 * share)) + "%";
}

/// From the worth of a goal against us to that of one for us.
double as_share(double score) {
    return std::clamp((score + 1) / 2, 0.0, 1.0);
}

void draw_way(Vec2 from, const std::vector<Vec2>& way, Drawing::Shape last, std::optional<double> score,
              std::vector<Drawing>& drawings) {
    constexpr double shortest = 0.05;  // m
    for (const Vec2& to : way) {
        const bool is_last = &to == &way.back();
        if (!is_last && distance(from, to) < shortest) continue;
        drawings.push_back({is_last ? last : Drawing::Shape::line, from, to, 0, score});
        from = to;
    }
}

}  // namespace

void explain(const planning::Context& context, const Player& player, WheelSpeeds under_way,
             const planning::Search& search, std::vector<Drawing>& drawings) {
    for (const auto& [ball, score] : search.weighed()) drawings.push_back({.at = ball, .score = as_share(score)});
    const auto& [option, outcome] = *search.best();
    planning::Trace trace;
    planning::Rollout(context, player, under_way).run(option, &trace);
    draw_way(player.pose.position, trace.robot, Drawing::Shape::line, std::nullopt, drawings);
    draw_way(context.path.now().position, trace.ball, Drawing::Shape::arrow, 1, drawings);

    drawings.push_back(
        {.shape = Drawing::Shape::text, .at = player.pose.position, .label = std::string(name(option.play))});
    const std::string receiver = outcome.pass ? "to " + std::to_string(outcome.pass->receiver) + ": " : "";
    drawings.push_back({.shape = Drawing::Shape::circle,
                        .at = outcome.ball,
                        .radius = 0.04,
                        .score = as_share(outcome.score()),
                        .label = receiver + "reward " + percent(outcome.reward) + ", risk " + percent(outcome.risk) +
                                 ", cost " + percent(outcome.cost)});
}

}  // namespace mirobridge
