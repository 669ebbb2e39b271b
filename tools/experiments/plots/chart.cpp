#include "tools/experiments/plots/chart.hpp"

#include <fmt/core.h>

#include <array>

namespace mirobridge::plots {
namespace {

constexpr double side = 400;  ///< of the plotting area, in pixels
constexpr double margin = 64;
constexpr double panel = side + 1.5 * margin;
constexpr std::array colours{"#0072b2", "#d55e00", "#777777", "#009e73", "#cc79a7", "#000000"};
constexpr std::array dashes{"none", "7 3", "2 3", "10 3 2 3", "4 4", "14 4"};

std::string label(Vec2 place, const std::string& text, const char* attributes) {
    return fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", place.x, place.y, attributes, escaped(text));
}

std::string listed(const std::vector<Vec2>& points) {
    std::string path;
    for (const Vec2 point : points) path += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
    return path;
}

std::string line(const std::vector<Vec2>& points, const std::string& attributes) {
    return fmt::format("<polyline fill='none' {} points='{}'/>\n", attributes, listed(points));
}

std::string stroke(const Series& series) {
    const auto index = static_cast<std::size_t>(series.style) % colours.size();
    return fmt::format("stroke='{}' stroke-dasharray='{}' stroke-width='{}'", colours[index], dashes[index],
                       series.thin ? 0.7 : 1.8);
}

/// Round values, about five of them.
std::vector<double> ticks(double least, double most) {
    double step = std::pow(10, std::floor(std::log10((most - least) / 4)));
    for (const double factor : {2.0, 2.5, 2.0}) {
        if ((most - least) / step > 8) step *= factor;
    }
    std::vector<double> values;
    for (auto i = static_cast<long>(std::ceil(least / step)); static_cast<double>(i) * step <= most; ++i) {
        values.push_back(static_cast<double>(i) * step);
    }
    return values;
}

std::string draw(const Chart& chart) {
    Vec2 least{};
    Vec2 most{};
    for (const Series& series : chart.series) {
        for (const Vec2 point : series.points) {
            least = {std::min(least.x, point.x), std::min(least.y, point.y)};
            most = {std::max(most.x, point.x), std::max(most.y, point.y)};
        }
    }
    Vec2 span = (most - least) * 1.06 + Vec2{1e-6, 1e-6};
    if (chart.true_shape) span.x = span.y = std::max(span.x, span.y);
    least = (least + most - span) / 2;
    const auto place = [&](Vec2 point) {
        return Vec2{(point.x - least.x) / span.x * side, side - (point.y - least.y) / span.y * side};
    };

    std::string svg = label({0, -32}, chart.title, "font-weight='bold'");
    svg += label({side / 2, side + 38}, chart.x_label, "text-anchor='middle'");
    svg += label({-side / 2, -44}, chart.y_label, "text-anchor='middle' transform='rotate(-90)'");
    for (const double value : ticks(least.x, least.x + span.x)) {
        const double x = place({value, 0}).x;
        svg += line({{x, 0}, {x, side}}, "stroke='#ddd'") +
               label({x, side + 16}, fmt::format("{:g}", value), "text-anchor='middle'");
    }
    for (const double value : ticks(least.y, least.y + span.y)) {
        const double y = place({0, value}).y;
        svg += line({{0, y}, {side, y}}, "stroke='#ddd'") +
               label({-6, y + 4}, fmt::format("{:g}", value), "text-anchor='end'");
    }
    const auto placed = [&](std::vector<Vec2> points) {
        for (Vec2& point : points) point = place(point);
        return points;
    };
    std::string areas;
    std::string hairlines;
    for (const std::vector<Vec2>& area : chart.areas) areas += fmt::format("M{}Z", listed(placed(area)));
    for (const Segment& hairline : chart.hairlines)
        hairlines += fmt::format("M{}", listed(placed({hairline.from, hairline.to})));
    if (!areas.empty()) svg += fmt::format("<path fill='#999' d='{}'/>\n", areas);
    if (!hairlines.empty()) svg += fmt::format("<path stroke='#bbb' stroke-width='0.5' d='{}'/>\n", hairlines);
    double legend = 0;
    for (const Series& series : chart.series) {
        svg += line(placed(series.points), stroke(series));
        if (series.label.empty()) continue;
        svg += line({{legend, -14}, {legend + 24, -14}}, stroke(series)) + label({legend + 30, -10}, series.label, "");
        legend += 48 + 6.5 * static_cast<double>(series.label.size());
    }
    return svg;
}

}  // namespace

std::string escaped(const std::string& text) {
    std::string result;
    for (const char letter : text) result += letter == '<' ? "&lt;" : letter == '&' ? "&amp;" : std::string(1, letter);
    return result;
}

std::string to_svg(const std::vector<Chart>& charts) {
    std::string svg = fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
        "font-family='sans-serif' font-size='12'>\n"
        "<rect width='100%' height='100%' fill='white'/>\n",
        panel * static_cast<double>(charts.size()), side + 1.8 * margin);
    double left = margin;
    for (const Chart& chart : charts) {
        svg += fmt::format("<g transform='translate({} {})'>\n{}</g>\n", left, margin, draw(chart));
        left += panel;
    }
    return svg + "</svg>\n";
}

}  // namespace mirobridge::plots
