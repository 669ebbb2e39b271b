// What `mirobridge bench` times: a strategy that takes the whole situation, orders every robot, and does not think.
#include <mirobridge.hpp>

using namespace mirobridge;

class Thoughtless final : public Strategy {
    Orders decide(const Situation& situation) override {
        Orders orders{};
        for (const Player& player : situation.players) orders[player.number] = {0.1, 0.2};
        return orders;
    }
};

int main() {
    Thoughtless strategy;
    return play(strategy);
}
