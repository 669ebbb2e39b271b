#include "vision/geometry/find_field.hpp"

#include "core/geometry/angle.hpp"
#include "vision/geometry/edge_maps.hpp"

namespace mirobridge::vision {
namespace {

constexpr double grains_a_picture = 320;
constexpr double marks_a_span = 28;
constexpr std::size_t most_marks = 300;  ///< their sum has to fit 16 bits
constexpr std::size_t most_proposals = 5;
constexpr double smallest_field = 0.35;  ///< of the picture's diagonal
constexpr double size_step = 1.025;

/// The field's drawing as one camera would show it, one unit from corner to corner and centred on zero.
struct Stencil {
    struct Point {
        Pixel place;
        const std::int16_t* map;
    };
    std::vector<Point> points;
    Corners corners;
};

struct Proposal {
    double score = 0;
    Corners corners;
    double barrel = 0;
};

std::vector<Mark> stencil_marks(const FitInput& input) {
    const double spacing = input.span() / marks_a_span;
    const std::array<Vec2, 4> corners = input.corners();
    const double goal = input.field.goal.depth + 0.01;
    std::vector<Mark> marks;
    double owed = spacing / 2;  // curves come in short pieces, and must not count for more than their length
    for (const Mark& mark : marks_of(input.field, spacing)) {
        const Vec2 at = mark.point;
        const bool in_part = at.x > corners[0].x - goal && at.x < corners[2].x + goal && at.y < corners[0].y + 0.01 &&
                             at.y > corners[2].y - 0.01;
        owed += in_part ? mark.length : 0;
        if (owed < spacing || marks.size() == most_marks) continue;
        owed -= spacing;
        marks.push_back(mark);
    }
    return marks;
}

Stencil cut_stencil(const FitInput& input, std::span<const Mark> marks, Placement view, const EdgeMaps& maps) {
    const std::array<Vec2, 4> corners = input.corners();
    view.aim = (corners[0] + corners[2]) / 2;
    view.elevation = input.span();
    view.log_scale = -std::log(input.span());
    const CameraModel camera = camera_at(view, {.width = 1, .height = 1});
    Stencil stencil;
    for (std::size_t i = 0; i < corners.size(); ++i) stencil.corners[i] = camera.to_pixel(corners[i], 0);
    for (const Mark& mark : marks) {
        const Pixel place = camera.to_pixel(mark.point, 0);
        const Pixel across = camera.to_pixel(mark.point + mark.normal * 0.01, 0) - place;
        stencil.points.push_back({place, is_paint(mark.feature) ? maps.lines(across) : maps.rises(across)});
    }
    return stencil;
}

/// The best place for a stencil of `size` cells. There is none if it does not fit the grid.
std::optional<Proposal> slide(const Stencil& stencil, double size, const EdgeMaps& maps) {
    const auto cell = [&](double place) { return static_cast<int>(std::lround(place * size)); };
    PixelBox extent;
    for (const auto& [place, map] : stencil.points) {
        extent = {std::min(extent.left, cell(place.x)), std::min(extent.top, cell(place.y)),
                  std::max(extent.right, cell(place.x)), std::max(extent.bottom, cell(place.y))};
    }
    const std::ptrdiff_t columns = maps.columns() - (extent.right - extent.left);
    const std::ptrdiff_t rows = maps.rows() - (extent.bottom - extent.top);
    if (columns <= 0 || rows <= 0) return std::nullopt;

    std::vector<std::int16_t> sums(columns * rows);
    for (const auto& [place, map] : stencil.points) {
        for (std::ptrdiff_t row = 0; row < rows; ++row) {
            const std::int16_t* from =
                map + (row + cell(place.y) - extent.top) * maps.columns() + cell(place.x) - extent.left;
            std::int16_t* to = sums.data() + row * columns;
            for (std::ptrdiff_t i = 0; i < columns; ++i) to[i] = static_cast<std::int16_t>(to[i] + from[i]);
        }
    }
    const auto best = std::ranges::max_element(sums);
    const auto [row, column] = std::div(best - sums.begin(), columns);
    const Pixel centre{static_cast<double>(column - extent.left), static_cast<double>(row - extent.top)};
    Proposal proposal{static_cast<double>(*best)};
    for (std::size_t i = 0; i < 4; ++i) proposal.corners[i] = maps.pixel_of(centre + stencil.corners[i] * size);
    return proposal;
}

std::vector<Placement> views_to_try(const FitInput& input, const EdgeMaps& maps, FieldSearch search) {
    std::vector<Placement> shapes{{}};
    if (search == FieldSearch::thorough) {
        shapes = {{.log_aspect = -0.11}, {.log_aspect = 0.09}};
        for (int degrees = 0; degrees < 360; degrees += 45) {
            shapes.push_back({.lean = Angle::from_degrees(degrees).direction() * 0.25});
        }
    }
    // A whole field is the same after half a turn; a part is not.
    const int quarter_turns = input.hints.part == FieldPart::whole ? 2 : 4;
    std::vector<Placement> views;
    for (const double direction : maps.main_directions()) {
        for (int turn = 0; turn < quarter_turns; ++turn) {
            for (Placement view : shapes) {
                view.roll = direction + turn * pi / 2;
                views.push_back(view);
            }
        }
    }
    return views;
}

bool are_alike(const Proposal& a, const Proposal& b) {
    const double near = 0.03 * (a.corners[2] - a.corners[0]).length();
    return std::ranges::equal(a.corners, b.corners,
                              [&](Pixel one, Pixel other) { return (one - other).length() < near; });
}

}  // namespace

std::vector<Placement> propose_placements(const Frame& frame, const FitInput& input, FieldSearch search) {
    const Brightness picture(frame, std::max(frame.width, frame.height) / grains_a_picture);
    const std::vector<Mark> marks = stencil_marks(input);
    std::vector<Proposal> proposals;
    for (const double barrel : barrels_to_try(input)) {
        const EdgeMaps maps(picture, camera_at({.barrel = barrel}, input));
        const double diagonal = std::hypot(frame.width, frame.height) / maps.cell_size();
        for (const Placement& view : views_to_try(input, maps, search)) {
            const Stencil stencil = cut_stencil(input, marks, view, maps);
            for (double size = smallest_field * diagonal; size < 1.5 * diagonal; size *= size_step) {
                const std::optional<Proposal> best = slide(stencil, size, maps);
                if (best) proposals.push_back({best->score, best->corners, barrel});
            }
        }
    }
    std::ranges::stable_sort(proposals, std::greater{}, &Proposal::score);
    std::vector<Proposal> distinct;
    std::vector<Placement> placements;
    for (const Proposal& proposal : proposals) {
        if (distinct.size() == most_proposals) break;
        if (std::ranges::any_of(distinct, [&](const Proposal& kept) { return are_alike(kept, proposal); })) continue;
        distinct.push_back(proposal);
        placements.push_back(placement_from_corners(proposal.corners, input, proposal.barrel));
    }
    return placements;
}

}  // namespace mirobridge::vision
