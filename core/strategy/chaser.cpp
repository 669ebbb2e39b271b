#include "core/strategy/chaser.hpp"

#include "core/strategy/actions.hpp"

namespace mirobridge {

Orders Chaser::decide(const Situation& situation) {
    Orders orders{};
    if (!situation.ball) return orders;
    const Field& field = situation.field;
    const Vec2 ball = situation.ball->position;
    const Vec2 in_goal{field.robot_size - field.half_length(),
                       std::clamp(ball.y, -field.goal.width / 2, field.goal.width / 2)};
    for (const Player& player : situation.players) {
        orders[player.number] = player.number == 0 ? turn_then_go_to(player, in_goal)
                                                   : go_to(player, ball, player.limits.speed, Lead::front);
    }
    return orders;
}

}  // namespace mirobridge
