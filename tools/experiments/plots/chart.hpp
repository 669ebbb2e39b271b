#pragma once

#include <string>
#include <vector>

#include "core/geometry/vec2.hpp"

namespace mirobridge::plots {

struct Series {
    std::string label;  ///< empty to leave it out of the legend
    int style = 0;      ///< picks a colour and a dash, so that neither alone tells series apart
    std::vector<Vec2> points;
    bool thin = false;  ///< for one of many
};

struct Chart {
    std::string title;
    std::string x_label;
    std::string y_label;
    std::vector<Series> series;
    bool true_shape = false;  ///< one unit is as long on both axes

    // Beneath the series, in grey.
    std::vector<std::vector<Vec2>> areas;
    std::vector<Segment> hairlines;
};

/// As the text of an SVG or HTML element.
std::string escaped(const std::string& text);

/// The charts side by side, as one SVG file.
std::string to_svg(const std::vector<Chart>& charts);

}  // namespace mirobridge::plots
