#include "sim/comparison.hpp"

#include "core/statistics.hpp"

namespace mirobridge::sim {

double SituationError::limit() const {
    constexpr std::array after_a_second{0.05, 0.05, 0.06, 0.06, 0.04, 0.014};
    return after_a_second.at(static_cast<std::size_t>(kind)) * duration.count();
}

std::vector<SituationError> compare(const PlayLog& log, const std::vector<Episode>& episodes, const Setup& setup) {
    const auto is_modelled = [&](const Episode& episode) {
        return std::ranges::all_of(episode.robots, [&](RobotId id) { return setup.bodies[id].calibrated; });
    };
    const bool has_models =
        std::ranges::any_of(episodes, [&](const Episode& one) { return !one.robots.empty() && is_modelled(one); });
    std::vector<SituationError> errors;
    for (const Episode::Kind kind : episode_kinds) {
        SituationError& error = errors.emplace_back(SituationError{kind});
        std::vector<double> distances;
        std::vector<double> durations;
        for (const Episode& episode : episodes) {
            if (episode.kind != kind || (has_models && !is_modelled(episode))) continue;
            distances.push_back(final_miss(roll_out(episode, log, setup)));
            durations.push_back((log.frames()[episode.last].time - log.frames()[episode.first].time).count());
            error.misses.push_back({episode, distances.back()});
        }
        std::ranges::stable_sort(error.misses, std::greater{}, &SituationError::Miss::distance);
        error.median = median(distances);
        error.ninetieth_percentile = quantile(distances, 0.9);
        error.duration = Seconds(median(durations));
    }
    return errors;
}

}  // namespace mirobridge::sim
