#include "vision/detect/scene.hpp"

#include <algorithm>
#include <cmath>

namespace mirobridge::vision {

bool Scene::on_named_top(Pixel pixel, double margin) const {
    return std::ranges::any_of(named, [&](const Candidate& robot) { return robot.covers(pixel, margin); });
}

Samples Scene::unexplained(const Grid& grid, double margin) const {
    Samples open;
    open.fill(1);
    const auto half_side = static_cast<float>((0.5 + margin) * look_samples_a_top);
    for (const Candidate& robot : named) {
        const Grid& top = robot.grid;
        const Pixel offset = grid.centre - top.centre;
        if (offset.length() > 11 * grid.across.length() + 1.5 * half_side * top.across.length()) continue;
        // Steps in the picture, as columns and rows of the top's own grid.
        const double area = top.across.x * top.down.y - top.across.y * top.down.x;
        const auto on_top = [&](Pixel step) {
            return std::pair{static_cast<float>((step.x * top.down.y - step.y * top.down.x) / area),
                             static_cast<float>((step.y * top.across.x - step.x * top.across.y) / area)};
        };
        const auto centre = on_top(offset);
        const auto across = on_top(grid.across);
        const auto down = on_top(grid.down);
        for (std::size_t i = 0; i < look_area; ++i) {
            const float column = sample_places.column[i];
            const float row = sample_places.row[i];
            const float x = std::abs(centre.first + column * across.first + row * down.first);
            const float y = std::abs(centre.second + column * across.second + row * down.second);
            open[i] = std::max(x, y) < half_side ? 0 : open[i];
        }
    }
    return open;
}

}  // namespace mirobridge::vision
