#include "tools/bench/bench.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <map>
#include <opencv2/core/utility.hpp>

namespace mirobridge::bench {
namespace {

/// Keeps each round's mean processor time, by contender.
class Rounds final : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override { return true; }
    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.run_type != Run::RT_Iteration) continue;
            times_[run.run_name.function_name].emplace_back(run.cpu_accumulated_time /
                                                            static_cast<double>(run.iterations));
        }
    }

    Seconds median(const std::string& name) {
        std::vector<Seconds>& times = times_.at(name);
        std::ranges::sort(times);
        return times[times.size() / 2];
    }

private:
    std::map<std::string, std::vector<Seconds>> times_;
};

/// A contender at work. It carries on through the clip from round to round.
struct Player {
    FrameJob job;
    std::size_t frames = 0;
    std::size_t found = 0;
};

void shuffle_rounds() {
    static std::array<std::string, 2> words{"bench", "--benchmark_enable_random_interleaving"};
    std::array arguments{words[0].data(), words[1].data()};
    int count = arguments.size();
    benchmark::Initialize(&count, arguments.data());
}

}  // namespace

std::vector<Timing> time_contenders(const Clip& clip, const std::vector<Contender>& contenders, int rounds) {
    cv::setNumThreads(0);
    shuffle_rounds();
    std::map<std::string, Player> players;
    for (const Contender& contender : contenders) {
        Player& player = players[contender.name] = {contender.prepare(clip)};
        const auto play = [&](benchmark::State& state) {
            while (state.KeepRunning()) player.found += player.job(clip.frame(player.frames++));
        };
        benchmark::RegisterBenchmark(contender.name.c_str(), play)
            ->Iterations(static_cast<benchmark::IterationCount>(clip.pictures.size()))
            ->Repetitions(rounds);
    }
    Rounds results;
    benchmark::RunSpecifiedBenchmarks(&results);
    benchmark::ClearRegisteredBenchmarks();

    std::vector<Timing> timings;
    for (const Contender& contender : contenders) {
        const Player& player = players[contender.name];
        timings.push_back({contender.name, results.median(contender.name),
                           static_cast<double>(player.found) / static_cast<double>(player.frames)});
    }
    return timings;
}

}  // namespace mirobridge::bench
