#include "tools/experiments/flocks/report.hpp"

#include <fmt/core.h>

#include <numeric>

namespace mirobridge::flocks {
namespace {

using flocking::Job;

struct Figure {
    const char* key;
    const char* label;
    std::optional<double> value;  ///< none if it never happened
};

std::optional<double> in_seconds(std::optional<Seconds> time) {
    return time ? std::optional(time->count()) : std::nullopt;
}

std::vector<Figure> figures_of(const Trial& trial) {
    const sim::FlockResult& result = trial.result;
    std::vector<Figure> figures;
    if (trial.experiment.job == Job::covering) {
        figures = {{"coverage", "share of the floor seen", result.coverage},
                   {"nine_tenths", "s until 90 % was seen", in_seconds(result.nine_tenths)}};
    } else {
        figures = {{"arrived", "members at the goal", result.arrived},
                   {"first_arrival", "s until the first was there", in_seconds(result.first_arrival)},
                   {"nine_tenths", "s until 90 % were there", in_seconds(result.nine_tenths)}};
    }
    figures.push_back({"travelled", "m a member went by then", result.travelled});
    figures.push_back({"expanded", "nodes or cells searched", result.expanded});
    return figures;
}

std::string_view job_of(const Trial& trial) {
    return flocking::job_names.at(static_cast<std::size_t>(trial.experiment.job));
}

std::string_view method_of(const Trial& trial) {
    return flocking::method_names.at(static_cast<std::size_t>(trial.experiment.method));
}

std::string short_number(double value) {
    return fmt::format("{:.{}f}", value, value < 1.005 && value != 0 ? 3 : value < 1000 ? 1 : 0);
}

std::string spread_of(const std::vector<double>& values, std::size_t trials) {
    if (values.empty()) return "never";
    if (trials == 1) return short_number(values[0]);
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double squares = 0;
    for (const double value : values) squares += (value - mean) * (value - mean);
    const auto [least, most] = std::ranges::minmax(values);
    return fmt::format("{} ± {} ({} to {}){}", short_number(mean),
                       short_number(std::sqrt(squares / std::max(1.0, count - 1))), short_number(least),
                       short_number(most),
                       values.size() < trials ? fmt::format(", in the {} that got so far", values.size()) : "");
}

}  // namespace

std::string to_json(const Trial& trial) {
    const sim::Experiment& experiment = trial.experiment;
    std::string line =
        fmt::format(R"({{"behaviour":"{}","method":"{}","seed":{},"members":{},"seconds":{:g})", job_of(trial),
                    method_of(trial), experiment.seed, experiment.members, experiment.duration.count());
    if (experiment.job == Job::shepherding) line += fmt::format(R"(,"repulsion":{:g})", experiment.settings.repulsion);
    for (const Figure& figure : figures_of(trial))
        line += fmt::format(R"(,"{}":{})", figure.key,
                            figure.value ? fmt::format("{:.8g}", std::round(*figure.value * 1e4) / 1e4) : "null");
    return line + "}";
}

std::string summary(std::span<const Trial> trials) {
    const sim::Experiment& first = trials.front().experiment;
    std::string text = fmt::format("{} by {}, {} members, {:g} s", job_of(trials.front()), method_of(trials.front()),
                                   first.members, first.duration.count());
    if (first.job == Job::shepherding) text += fmt::format(", repulsion {:g}", first.settings.repulsion);
    text += trials.size() == 1 ? fmt::format(", seed {}\n", first.seed)
                               : fmt::format(", {} seeds: mean ± standard deviation (range)\n", trials.size());
    const std::vector<Figure> names = figures_of(trials.front());
    for (std::size_t figure = 0; figure < names.size(); ++figure) {
        std::vector<double> values;
        for (const Trial& trial : trials) {
            if (const std::optional<double> value = figures_of(trial)[figure].value) values.push_back(*value);
        }
        text += fmt::format("  {:<30}{}\n", names[figure].label, spread_of(values, trials.size()));
    }
    return text;
}

}  // namespace mirobridge::flocks
