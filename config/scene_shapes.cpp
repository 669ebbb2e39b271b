#include "config/scene_shapes.hpp"

#include <fmt/core.h>

#include "config/section.hpp"

namespace mirobridge::config {
namespace {

constexpr double shortest_side = 0.002;  ///< m
constexpr std::size_t most_points = 1000;
constexpr Range sizes{0.005, 20, "metres"};

Shape read_polygon(const Value& value, const Field& field) {
    std::vector<Vec2> corners = read_points(value, field, 3);
    // Some people close a polygon by repeating its first corner.
    if (distance(corners.front(), corners.back()) < shortest_side) corners.pop_back();
    if (crosses_itself(corners)) value.fail("has sides that cross; list its corners in order round it");
    if (std::abs(signed_area(corners)) < sizes.least * sizes.least)
        value.fail("has no area; move a corner off the line of the others, or make it a wall");
    return polygon(corners);
}

/// Replaces each corner with an arc, which is tighter than `radius` where the stretches are too short for it.
std::vector<Vec2> rounded(const std::vector<Vec2>& points, bool closed, double radius) {
    std::vector<Vec2> curve;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 in = points[i] - points[(i + points.size() - 1) % points.size()];
        const Vec2 out = points[(i + 1) % points.size()] - points[i];
        const double turn = (Angle::of(out) - Angle::of(in)).radians();
        if (radius == 0 || std::abs(turn) < 0.01 || (!closed && (i == 0 || i + 1 == points.size()))) {
            curve.push_back(points[i]);
            continue;
        }
        const double tangent = std::min({radius * std::tan(std::abs(turn) / 2), length(in) / 2, length(out) / 2});
        const Vec2 to_centre = left_of(unit(in)) * (tangent / std::tan(turn / 2));
        const Vec2 centre = points[i] - unit(in) * tangent + to_centre;
        const int pieces = static_cast<int>(std::abs(turn) / 0.15) + 1;
        for (int piece = 0; piece <= pieces; ++piece)
            curve.push_back(centre - rotated(to_centre, Angle::from_radians(turn * piece / pieces)));
    }
    if (closed) curve.push_back(curve.front());
    return curve;
}

}  // namespace

Vec2 read_point(const Value& value, const Field& field) {
    constexpr double overhang = 0.5;  // m
    const Vec2 point = as_pair(value);
    if (distance_to_edge(field, point) < -overhang) {
        value.fail(
            fmt::format("is off the floor, which reaches to x = ±{:g} and y = ±{:g}; give metres from its centre",
                        field.half_length(), field.half_width()));
    }
    return point;
}

std::vector<Vec2> read_points(const Value& value, const Field& field, std::size_t fewest) {
    const std::vector<Value>& items = value.as_list();
    if (items.size() < fewest || items.size() > most_points) {
        value.fail(fmt::format("has {} points; give from {} to {}, each as [x, y]", items.size(), fewest, most_points));
    }
    std::vector<Vec2> points;
    for (const Value& item : items) {
        const Vec2 point = read_point(item, field);
        if (!points.empty() && distance(point, points.back()) < shortest_side)
            item.fail("is the same as the point before it; remove one");
        points.push_back(point);
    }
    return points;
}

Angle read_heading(const Value* degrees) {
    return Angle::from_degrees(degrees != nullptr ? degrees->as_number({-360, 360, "degrees"}) : 0);
}

Shape read_obstacle(const Value& value, const Field& field) {
    const Section any(value, {"disc", "radius", "box", "size", "heading", "polygon"});
    if (const Value* centre = any.find("disc"))
        return disc(read_point(*centre, field), Section(value, {"disc", "radius"})["radius"].as_number(sizes));
    if (const Value* centre = any.find("box")) {
        const Vec2 size = as_pair(Section(value, {"box", "size", "heading"})["size"], sizes);
        return box({read_point(*centre, field), read_heading(any.find("heading"))}, size);
    }
    if (any.find("polygon") == nullptr)
        value.fail("has no shape; give disc: [x, y], box: [x, y] or polygon: [[x, y], ...]");
    return read_polygon(Section(value, {"polygon"})["polygon"], field);
}

std::vector<Shape> read_wall(const Value& value, const Field& field) {
    const Section wall(value, {"points", "thickness"});
    double thickness = 0.025;
    wall.read("thickness", thickness, sizes);
    const std::vector<Vec2> points = read_points(wall["points"], field, 2);
    std::vector<Shape> slabs;
    for (std::size_t i = 1; i < points.size(); ++i) slabs.push_back(slab({points[i - 1], points[i]}, thickness));
    return slabs;
}

FloorLine read_floor_line(const Value& value, const Field& field) {
    const Section section(value, {"points", "width", "closed", "rounding"});
    FloorLine line;
    bool closed = false;
    double rounding = 0;
    section.read("width", line.width, {0.002, 0.5, "metres"});
    section.read("closed", closed);
    section.read("rounding", rounding, {0, 20, "metres"});
    std::vector<Vec2> points = read_points(section["points"], field, closed ? 3 : 2);
    if (distance(points.front(), points.back()) < shortest_side) {
        points.pop_back();
        closed = true;
    }
    line.points = rounded(points, closed, rounding);
    return line;
}

}  // namespace mirobridge::config
