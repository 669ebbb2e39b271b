#include "vision/detect/search_context.hpp"

#include <algorithm>
#include <cmath>

namespace mirobridge::vision {

bool SearchContext::on_named_top(Pixel pixel, double margin) const {
    return std::ranges::any_of(named, [&](const Candidate& robot) { return robot.covers(pixel, margin); });
}

Samples SearchContext::unexplained(const Grid& grid, double margin) const {
    Samples open;
    open.fill(1);
    const auto half_side = static_cast<float>((0.5 + margin) * look_samples_a_top);
    for (const Candidate& robot : named) {
        const Grid& top = robot.grid;
        const Pixel offset = grid.centre - top.centre;
        if (offset.length() > 11 * grid.across.length() + 1.5 * half_side * top.across.length()) continue;
        const auto centre = top.steps(offset);
        const auto across = top.steps(grid.across);
        const auto down = top.steps(grid.down);
        for (std::size_t i = 0; i < look_area; ++i) {
            const float column = sample_places.column[i];
            const float row = sample_places.row[i];
            const float x = std::abs(centre[0] + column * across[0] + row * down[0]);
            const float y = std::abs(centre[1] + column * across[1] + row * down[1]);
            open[i] = std::max(x, y) < half_side ? 0 : open[i];
        }
    }
    return open;
}

}  // namespace mirobridge::vision
