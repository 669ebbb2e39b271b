#include "tools/experiments/flocks/pictures.hpp"

#include <fmt/core.h>

#include "tools/experiments/plots/chart.hpp"

namespace mirobridge::flocks {
namespace {

using flocking::Job;

/// Leaves out points that are too near the last to be told apart.
std::vector<Vec2> thinned(const std::vector<Vec2>& points, double least) {
    std::vector<Vec2> kept;
    for (const Vec2 point : points) {
        if (kept.empty() || distance(kept.back(), point) > least) kept.push_back(point);
    }
    return kept;
}

plots::Chart paths_of(const Trial& trial) {
    constexpr std::size_t most_trails = 12;
    const sim::FlockResult& result = trial.result;
    const sim::FlockFloor& floor = result.floor;
    plots::Chart chart{fmt::format("Paths, seed {}", trial.experiment.seed), "x, m", "y, m", {}, true};
    for (const Shape& obstacle : floor.obstacles) chart.areas.push_back(outline_of(obstacle));
    chart.hairlines = result.roadmap;
    std::vector<Vec2> walls = box({}, {floor.field.length, floor.field.width}).corners;
    walls.push_back(walls.front());
    chart.series.push_back({"", 2, walls});

    const bool has_dog = trial.experiment.job == Job::shepherding;
    const double least = floor.field.length / 100;
    if (has_dog) chart.series.push_back({"dog", 1, thinned(result.trails.front(), least), true});
    const std::size_t stride = result.trails.size() / most_trails + 1;
    for (std::size_t i = 1; i < result.trails.size(); i += stride)
        chart.series.push_back({i == 1 ? "some of the flock" : "", 0, thinned(result.trails[i], least), true});
    if (trial.experiment.job != Job::covering)
        chart.series.push_back(
            {"goal", 1, outline_of(disc(floor.goal.at(trial.experiment.duration), floor.goal.radius))});
    return chart;
}

plots::Series mean_curve(const std::vector<Trial>& trials, int style) {
    const sim::Experiment& experiment = trials.front().experiment;
    plots::Series series{experiment.job == Job::shepherding
                             ? fmt::format("{:g}", experiment.settings.repulsion)
                             : std::string(flocking::method_names.at(static_cast<std::size_t>(experiment.method))),
                         style};
    const std::size_t points = trials.front().result.curve.size();
    for (std::size_t i = 0; i < points; i += points / 200 + 1) {
        Vec2 sum;
        for (const Trial& trial : trials) sum += trial.result.curve[i];
        series.points.push_back(Vec2{sum.x, 100 * sum.y} / static_cast<double>(trials.size()));
    }
    return series;
}

}  // namespace

std::string to_svg(const std::vector<std::vector<Trial>>& variants) {
    const Trial& first = variants.front().front();
    plots::Chart curves{first.experiment.job == Job::covering      ? "Floor seen"
                        : first.experiment.job == Job::shepherding ? "Sheep at the goal, by the dog's repulsion"
                                                                   : "Members at the goal",
                        "s", "%"};
    for (const std::vector<Trial>& trials : variants)
        curves.series.push_back(mean_curve(trials, static_cast<int>(curves.series.size())));
    return plots::to_svg({paths_of(first), curves});
}

}  // namespace mirobridge::flocks
