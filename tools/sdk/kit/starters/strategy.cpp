// Robot 0 keeps goal, robot 1 attacks, and the rest wait behind the ball. Your team always attacks +x.
#include <algorithm>
#include <mirobridge.hpp>

using namespace mirobridge;

class Mine : public Strategy {
    Orders decide(const Situation& situation) override {
        Orders orders{};
        if (!situation.ball) return orders;
        const Vec2 goal{situation.field.half_length(), 0};
        // A second robot in our own area would give a penalty away.
        const double x = std::max(situation.ball->position.x - 0.4, situation.field.penalty_area.depth + 0.15 - goal.x);
        for (const Player& player : situation.players) {
            const Vec2 behind{x, 0.15 * (player.number - 2) - situation.ball->position.y / 2};
            orders[player.number] = player.number == 0   ? keep_goal(situation, player)
                                    : player.number == 1 ? strike(situation, player, goal)
                                                         : go_to_pose(situation, player, {behind});
        }
        return orders;
    }
};

int main() {
    Mine mine;
    return play(mine);
}
