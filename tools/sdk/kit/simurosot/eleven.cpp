// The program around a SimuroSot 11-a-side team's CStrategySystem.
#include <mirobridge.hpp>

#include "tools/sdk/kit/simurosot/bridge.h"
#include "tools/sdk/kit/simurosot/old_strategy.hpp"

namespace mirobridge::simurosot {
namespace {

constexpr int stop_command = 0x55;

class Eleven final : public OldStrategy {
public:
    /// With id 0 a CStrategySystem defends the right, and takes positions as they come. With id 1 it mirrors them.
    Eleven(const Settings& settings, Side side) : OldStrategy(settings, side, League::eleven_a_side) {
        mirobridge_create_eleven(side == Side::left ? 1 : 0);
    }
    Eleven(const Eleven&) = delete;
    Eleven& operator=(const Eleven&) = delete;
    ~Eleven() override { mirobridge_destroy_eleven(); }

private:
    Commands cycle(const Situation& situation, const ServerState& scene) override {
        const auto thing_at = [&](const Pose& pose) {
            const auto [x, y, angle] = on_screen(situation.field, pose);
            return MirobridgeScreen::Thing{x, y, angle};
        };
        MirobridgeScreen screen{.ball = thing_at({scene.ball})};
        for (int index = 0; index < robots_a_side; ++index) {
            screen.home[index] = thing_at(scene.home[number_at(index)]);
            screen.opponents[index] = thing_at(scene.opponents[number_at(index)]);
        }
        std::array<MirobridgeCommand, robots_a_side> given{};
        mirobridge_act_eleven(screen, given.data());

        Commands commands{};
        for (int index = 0; index < robots_a_side; ++index) {
            const auto [left, right, kind] = given[index];
            if (kind != stop_command)
                commands[number_at(index)] = {static_cast<double>(left), static_cast<double>(right)};
        }
        return commands;
    }
};

}  // namespace
}  // namespace mirobridge::simurosot

int main(int argc, char** argv) {
    using namespace mirobridge;
    const simurosot::Settings settings = simurosot::settings_from(argc, argv);
    // The league's server gives its first client the left, so that is the side that a team has tried most.
    simurosot::Eleven strategy(settings, settings.side.value_or(Side::left));
    return play(strategy);
}
