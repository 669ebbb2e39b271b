#include "tools/testbed/bench/exchange.hpp"

#include <thread>

#include "config/field_file.hpp"
#include "core/error.hpp"
#include "core/loop/situation.hpp"
#include "core/referee/kick_off.hpp"
#include "core/statistics.hpp"
#include "tools/os/clock.hpp"
#include "tools/sdk/programs/installation.hpp"
#include "tools/sdk/programs/program.hpp"

namespace mirobridge::bench {

Latency exchange_with(const std::string& language, int cycles, Seconds pause) {
    constexpr Seconds cycle_time{1.0 / 60};
    constexpr int warm_up = 10;
    const programs::Source source{programs::kit_folder() / "bench" / ("exchange." + language)};
    programs::Inputs inputs;
    programs::Program program(source, programs::prepare(source, inputs), programs::Pace::lockstep);
    Situation situation{.field = config::load_field("mirosot-middle")};
    describe(kick_off_world(situation.field, Side::left, Team::blue), Team::blue, Side::left, situation);

    std::vector<double> seconds;
    for (int cycle = -warm_up; cycle < cycles; ++cycle) {
        situation.time += cycle_time;
        const Seconds start = wall_time();
        const Orders orders = program.decide(situation);
        if (cycle >= 0) seconds.push_back((wall_time() - start).count());
        if (orders == Orders{}) throw Error(source.path + " moved no robot, so there is nothing to time");
        std::this_thread::sleep_for(pause);
    }
    return latency_of(seconds);
}

}  // namespace mirobridge::bench
