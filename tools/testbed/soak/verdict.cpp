#include "tools/testbed/soak/verdict.hpp"

#include <fmt/core.h>

#include <optional>

#include "tools/testbed/soak/faults.hpp"

namespace mirobridge::soak {
namespace {

/// In a shorter time, buffers are still finding their size.
constexpr std::size_t fewest_samples_of_play = 600;
constexpr std::size_t fewest_samples_of_switches = 40;
/// MB. What the allocator keeps of freed memory wanders by about this much.
constexpr double most_growth = 4;

/// The second quarter of a stretch, when all is warm, and its last.
struct Trend {
    Usage early;
    Usage late;
};

Trend trend_of(std::span<const Usage> samples) {
    const std::size_t quarter = (samples.size() + 3) / 4;
    return {typical(samples.first(samples.size() / 2 + samples.size() % 2).last(quarter)),
            typical(samples.last(quarter))};
}

std::string words_for(const Trend& trend) {
    return fmt::format("own memory {:.1f} to {:.1f} MB, files {:g} to {:g}, threads {:g} to {:g}", trend.early.own,
                       trend.late.own, trend.early.files, trend.late.files, trend.early.threads, trend.late.threads);
}

void judge_trend(std::span<const Usage> samples, std::size_t fewest, const char* stretch, Findings& findings) {
    if (samples.size() < fewest) return;
    const auto [early, late] = trend_of(samples);
    // A browser or a recording may be open at one time and not at the other.
    if (late.own > early.own + most_growth || late.files > early.files + 2 || late.threads > early.threads + 1)
        findings.violations.push_back(fmt::format("the controller grew {}: {}", stretch, words_for({early, late})));
}

double peak_of(const Findings& findings) {
    const std::vector<Usage>& last = findings.during_switches.empty() ? findings.during_play : findings.during_switches;
    return last.empty() ? 0 : last.back().peak;
}

}  // namespace

void judge_usage(Findings& findings, double most_memory) {
    if (peak_of(findings) > most_memory) {
        findings.violations.push_back(
            fmt::format("the controller took {:.0f} MB, which is more than {:g}", peak_of(findings), most_memory));
    }
    judge_trend(findings.during_play, fewest_samples_of_play, "in play", findings);
    judge_trend(findings.during_switches, fewest_samples_of_switches, "with the switches", findings);
}

std::string account_of(const Findings& findings, const std::string& title) {
    int faults = 0;
    for (const auto& [kind, count] : findings.faults) faults += count;
    std::string account =
        fmt::format("{}: {:.1f} min, {} faults, {} violations, at most {:.0f} MB\n", title,
                    findings.duration.count() / 60, faults, findings.violations.size(), peak_of(findings));
    account += fmt::format("  in play: {}\n", words_for(trend_of(findings.during_play)));
    if (findings.switches > 0)
        account +=
            fmt::format("  in {} switches: {}\n", findings.switches, words_for(trend_of(findings.during_switches)));
    for (const std::string& violation : findings.violations) account += "  VIOLATION: " + violation + "\n";
    return account;
}

std::string table_of_faults(const std::vector<Findings>& soaks) {
    std::string table = fmt::format("{:36}{:>6}{:>14}\n", "fault", "times", "slowest stop");
    for (const InjectedFault& fault : all_faults()) {
        const std::string kind(fault.name);
        int count = 0;
        std::optional<Seconds> slowest;
        for (const Findings& soak : soaks) {
            if (soak.faults.contains(kind)) count += soak.faults.at(kind);
            if (soak.slowest_stops.contains(kind))
                slowest = std::max<std::optional<Seconds>>(slowest, soak.slowest_stops.at(kind));
        }
        if (count == 0) continue;
        table += fmt::format("{:36}{:>6}", kind, count);
        table += slowest ? fmt::format("{:>11.0f} ms\n", 1000 * slowest->count()) : "\n";
    }
    return table;
}

}  // namespace mirobridge::soak
