#include "vision/geometry/marks.hpp"

namespace mirobridge::vision {
namespace {

constexpr double hair = 1e-6;  ///< m

Feature wall_feature(const Field& field, const Segment& wall) {
    const Vec2 middle = (wall.from + wall.to) / 2;
    const bool runs_along = std::abs(wall.to.y - wall.from.y) < hair;
    if (!runs_along && std::abs(wall.to.x - wall.from.x) > hair) return Feature::triangle;
    if (std::abs(middle.x) > field.half_length() + hair) return runs_along ? Feature::goal_side : Feature::goal_back;
    if (runs_along) return middle.y > 0 ? Feature::top_wall : Feature::bottom_wall;
    return middle.x > 0 ? Feature::right_wall : Feature::left_wall;
}

Feature paint_feature(const Field& field, const Segment& line) {
    const Vec2 middle = (line.from + line.to) / 2;
    const auto on_circle = [&](Vec2 point) { return std::abs(length(point) - field.centre_circle_radius) < hair; };
    const Vec2 from_corner{field.half_length() - std::abs(middle.x), field.half_width() - std::abs(middle.y)};
    if (on_circle(line.from) && on_circle(line.to)) return Feature::circle;
    if (std::abs(middle.x) < hair) return Feature::halfway_line;
    if (from_corner.x < hair) return Feature::goal_line;
    if (distance(from_corner, field.free_ball_mark) < hair ||
        distance(from_corner, {field.penalty_mark, field.half_width()}) < hair) {
        return Feature::crosses;
    }
    if (distance(line.from, line.to) < 0.04) return Feature::arcs;
    if (std::abs(line.to.y - line.from.y) < hair) return Feature::area_sides;
    return middle.x < 0 ? Feature::left_fronts : Feature::right_fronts;
}

/// Long stretches lose their ends, where something else joins them.
void add_pieces(std::vector<Mark>& marks, Feature feature, const Segment& segment, double spacing) {
    const double whole = distance(segment.from, segment.to);
    const double trim = whole > 0.08 ? 0.015 : 0;
    const int count = static_cast<int>(std::ceil((whole - 2 * trim) / spacing));
    const Vec2 along = unit(segment.to - segment.from);
    for (int i = 0; i < count; ++i) {
        const double piece = (whole - 2 * trim) / count;
        marks.push_back({feature, segment.from + along * (trim + (i + 0.5) * piece), -left_of(along), piece});
    }
}

}  // namespace

std::vector<Mark> marks_of(const Field& field, double spacing) {
    std::vector<Mark> marks;
    const std::vector<Vec2> outline = wall_outline(field);
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Segment wall{outline[i], outline[(i + 1) % outline.size()]};
        add_pieces(marks, wall_feature(field, wall), wall, spacing);
    }
    for (const Segment& line : painted_lines(field)) add_pieces(marks, paint_feature(field, line), line, spacing);
    return marks;
}

}  // namespace mirobridge::vision
