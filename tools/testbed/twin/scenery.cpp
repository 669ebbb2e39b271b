#include "tools/testbed/twin/scenery.hpp"

#include <span>

namespace mirobridge::twin {
namespace {

using vision::Rgb;

constexpr Rgb paint{235, 235, 230};
constexpr Rgb wall_face{185, 185, 180};
constexpr Rgb wall_top{24, 24, 26};
constexpr Rgb room_floor{128, 116, 100};
constexpr int tile = 16;

double distance_to(std::span<const Segment> segments, Vec2 point) {
    double least = 1e9;
    for (const Segment& segment : segments) {
        const Vec2 away = point - nearest_point(segment, point);
        least = std::min(least, dot(away, away));
    }
    return std::sqrt(least);
}

std::vector<Segment> within(double reach, Vec2 point, std::vector<Segment> segments) {
    std::erase_if(segments,
                  [&](const Segment& segment) { return distance(point, nearest_point(segment, point)) > reach; });
    return segments;
}

bool inside_walls(const Field& field, Vec2 point) {
    const double x = std::abs(point.x);
    const double y = std::abs(point.y);
    if (x > field.half_length()) return x < field.half_length() + field.goal.depth && y < field.goal.width / 2;
    return y < field.half_width() && x + y < field.half_length() + field.half_width() - field.corner;
}

/// The lines and walls near one tile of the picture.
struct Neighbourhood {
    const Field& field;
    const Optics& optics;
    std::vector<Segment> lines;
    std::vector<Segment> walls;

    Rgb colour_at(Vec2 floor) const {
        const Vec2 high = optics.lens.up_the_ray(floor, field.wall_height);
        if (!inside_walls(field, high)) {
            const bool over_corner = distance_to_edge(field, high) > -field.wall_thickness;
            if (over_corner || distance_to(walls, high) < field.wall_thickness) return wall_top;
            return room_floor * static_cast<float>(1 + 0.12 * std::sin(9 * floor.x) * std::sin(31 * floor.y));
        }
        if (!inside_walls(field, floor)) return wall_face;
        if (distance_to(lines, floor) < field.line_width / 2) return paint;
        const double wear = std::sin(23 * floor.x + 5 * floor.y * floor.y) * std::sin(17 * floor.y + 7 * floor.x);
        return optics.floor * static_cast<float>(1 + 0.07 * wear);
    }
};

void paint_tile(Scenery& scenery, cv::Rect area, const Neighbourhood& near, double pixel_size) {
    for (int y = area.y; y < area.br().y; ++y) {
        for (int x = area.x; x < area.br().x; ++x) {
            const Vec2 centre = scenery.floor_point(x, y, 0.5, 0.5);
            const bool plain = distance_to(near.lines, centre) > pixel_size + near.field.line_width &&
                               distance_to(near.walls, centre) > pixel_size + 2 * near.field.wall_height;
            // A sheared grid has a sample in every one of its 25 rows and columns, so thin lines do not shimmer.
            const int samples = plain ? 1 : 25;
            Rgb sum;
            for (int i = 0; i < samples; ++i) {
                const double down = (i * 7 % samples + 0.5) / samples;
                sum = sum + near.colour_at(scenery.floor_point(x, y, (i + 0.5) / samples, down));
            }
            scenery.colours(y, x) = cv::Vec3f(sum.red, sum.green, sum.blue) / samples;
        }
    }
}

cv::Vec2f light_at(const Optics& optics, int x, int y, Vec2 floor) {
    const Lens& lens = optics.lens;
    const double outward = (vision::Pixel{1.0 * x, 1.0 * y} - lens.centre).length() / lens.centre.length();
    double glare = 0;
    for (const Glare& lamp : optics.glares) {
        glare += lamp.whiteness * std::exp(-std::pow(distance(floor, lamp.centre) / lamp.radius, 2));
    }
    return {optics.light_at(floor) * static_cast<float>(1 - optics.vignette * outward * outward),
            static_cast<float>(glare)};
}

}  // namespace

Scenery paint_scenery(const Field& field, const Optics& optics) {
    const Lens& lens = optics.lens;
    Scenery scenery;
    scenery.floor_points.create(lens.height + 1, lens.width + 1);
    scenery.colours.create(lens.height, lens.width);
    scenery.light.create(lens.height, lens.width);
    for (int y = 0; y <= lens.height; ++y) {
        for (int x = 0; x <= lens.width; ++x) {
            const Vec2 floor = lens.floor_point({x - 0.5, y - 0.5});
            scenery.floor_points(y, x) = {static_cast<float>(floor.x), static_cast<float>(floor.y)};
            if (x < lens.width && y < lens.height) scenery.light(y, x) = light_at(optics, x, y, floor);
        }
    }

    const std::vector<Segment> lines = painted_lines(field);
    const std::vector<Vec2> outline = wall_outline(field);
    std::vector<Segment> walls;
    for (std::size_t i = 0; i < outline.size(); ++i) walls.push_back({outline[i], outline[(i + 1) % outline.size()]});
    for (int y = 0; y < lens.height; y += tile) {
        for (int x = 0; x < lens.width; x += tile) {
            const Vec2 corner = scenery.floor_point(x, y, 0, 0);
            const double pixel_size = distance(corner, scenery.floor_point(x, y, 1, 1));
            const double reach = (tile + 2) * pixel_size + field.line_width;
            paint_tile(
                scenery, cv::Rect(x, y, tile, tile) & cv::Rect(0, 0, lens.width, lens.height),
                {field, optics, within(reach, corner, lines), within(reach + 2 * field.wall_height, corner, walls)},
                pixel_size);
        }
    }
    return scenery;
}

}  // namespace mirobridge::twin
