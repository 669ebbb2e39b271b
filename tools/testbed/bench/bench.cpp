#include "tools/testbed/bench/bench.hpp"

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
class Player {
public:
    Player(const Contender& contender, const Clip& clip) : job_(contender.prepare(clip)), clip_(clip) { capture(0); }

    void play(benchmark::State& state) {
        while (state.KeepRunning()) {
            state.PauseTiming();
            capture(frames_ + 1);
            state.ResumeTiming();
            found_ += job_(pictures_[frames_++ % pictures_.size()].frame());
        }
    }

    double found_a_frame() const { return static_cast<double>(found_) / static_cast<double>(frames_); }

private:
    /// As `Capture` does, into three pictures in turn. Staying a frame ahead leaves the timed one in the shared cache,
    /// where the capture thread would, and not in this core's own.
    void capture(std::size_t index) { vision::copy_frame(clip_.frame(index), pictures_[index % pictures_.size()]); }

    FrameJob job_;
    const Clip& clip_;
    std::array<vision::Picture, 3> pictures_;
    std::size_t frames_ = 0;
    std::size_t found_ = 0;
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
        Player& player = players.try_emplace(contender.name, contender, clip).first->second;
        benchmark::RegisterBenchmark(contender.name.c_str(), [&player](benchmark::State& state) { player.play(state); })
            ->Iterations(static_cast<benchmark::IterationCount>(clip.pictures.size()))
            ->Repetitions(rounds);
    }
    Rounds results;
    benchmark::RunSpecifiedBenchmarks(&results);
    benchmark::ClearRegisteredBenchmarks();

    std::vector<Timing> timings;
    for (const Contender& contender : contenders) {
        timings.push_back({contender.name, results.median(contender.name), players.at(contender.name).found_a_frame()});
    }
    return timings;
}

}  // namespace mirobridge::bench
