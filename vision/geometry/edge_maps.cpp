#include "vision/geometry/edge_maps.hpp"

#include <opencv2/imgproc.hpp>

#include "core/geometry/angle.hpp"

namespace mirobridge::vision {
namespace {

constexpr int rise_directions = 16;
constexpr int line_directions = rise_directions / 2;
constexpr int edge_flank = 3;  ///< grains from the middle of a line to the floor beside it
constexpr double full_mark = 100;
/// The grid reaches beyond the picture, since undoing a lens stretches it and a corner may be cropped off.
constexpr double overhang = 1.3;

double in_steps(double radians) {
    return radians / (2 * pi) * rise_directions + 2 * rise_directions;
}

int nearest_step(Pixel across) {
    return static_cast<int>(std::lround(in_steps(std::atan2(across.y, across.x))));
}

void spread_out(std::vector<std::int16_t>& cells, int columns, int rows) {
    cv::Mat map(rows, columns, CV_16S, cells.data());
    cv::dilate(map, map, cv::Mat());
    cv::blur(map, map, {3, 3});
    cv::Mat clutter;
    cv::blur(map, clutter, {17, 17});
    map -= clutter;
}

}  // namespace

EdgeMaps::EdgeMaps(const Brightness& picture, const CameraModel& lens)
    : lens_(lens),
      cell_size_(2 * picture.grain()),
      columns_(static_cast<int>(overhang * lens.width / cell_size_)),
      rows_(static_cast<int>(overhang * lens.height / cell_size_)),
      maps_(rise_directions + line_directions, std::vector<std::int16_t>(static_cast<std::size_t>(columns_) * rows_)),
      votes_(90) {
    lens_.position = {};
    lens_.rotation = CameraModel{}.rotation;
    std::vector<float> levels;
    for (int y = 0; y < 2 * rows_; ++y) {
        for (int x = 0; x < 2 * columns_; ++x) {
            const Pixel pixel = pixel_of({x / 2.0 - 0.25, y / 2.0 - 0.25});
            levels.push_back(lens.inset(pixel) < 0 ? NAN : static_cast<float>(contrast(picture.at(pixel), 0)));
        }
    }
    note_edges(levels);
    for (std::vector<std::int16_t>& map : maps_) spread_out(map, columns_, rows_);
}

Pixel EdgeMaps::pixel_of(Pixel cell) const {
    const Vec2 offset{cell.x - columns_ / 2.0, rows_ / 2.0 - cell.y};
    return lens_.to_pixel(offset * (cell_size_ * lens_.elevation / lens_.focal_x), 0);
}

const std::int16_t* EdgeMaps::lines(Pixel across) const {
    return maps_[rise_directions + nearest_step(across) % line_directions].data();
}

const std::int16_t* EdgeMaps::rises(Pixel across) const {
    return maps_[nearest_step(across) % rise_directions].data();
}

void EdgeMaps::note_edges(const std::vector<float>& levels) {
    const int width = 2 * columns_;
    for (int y = edge_flank; y < 2 * rows_ - edge_flank; ++y) {
        for (int x = edge_flank; x < width - edge_flank; ++x) {
            const auto at = [&](long right, long down) { return levels[(y + down) * width + x + right]; };
            const auto note = [&](int first_map, int directions, double radians, double strength) {
                const auto mark = static_cast<std::int16_t>(full_mark * std::min(strength, 1.0));
                for (const int next : {0, 1}) {
                    const int map = first_map + (static_cast<int>(in_steps(radians)) + next) % directions;
                    std::int16_t& cell = maps_[map][y / 2 * columns_ + x / 2];
                    cell = std::max(cell, mark);
                }
            };
            // Scharr's weights keep directions true. Outside the picture every comparison fails.
            const double right =
                (10 * (at(1, 0) - at(-1, 0)) + 3 * (at(1, 1) - at(-1, 1) + at(1, -1) - at(-1, -1))) / 16;
            const double down =
                (10 * (at(0, 1) - at(0, -1)) + 3 * (at(1, 1) - at(1, -1) + at(-1, 1) - at(-1, -1))) / 16;
            if (const double rise = std::sqrt(right * right + down * down); rise > 0.12) {
                const double radians = std::atan2(down, right);
                note(0, rise_directions, radians, rise / 0.5);
                votes_[std::lround(radians * 180 / pi + 360) % 90] += std::min(rise, 0.5);
            }
            const double bend_x = 2 * at(0, 0) - at(2, 0) - at(-2, 0);
            const double bend_y = 2 * at(0, 0) - at(0, 2) - at(0, -2);
            if (!(bend_x + bend_y > 0.15)) continue;
            const double twist = (at(1, -1) + at(-1, 1) - at(1, 1) - at(-1, -1)) * 2;
            const double radians = std::atan2(twist, bend_x - bend_y) / 2;
            if (std::isnan(radians)) continue;
            const long dx = std::lround(edge_flank * std::cos(radians));
            const long dy = std::lround(edge_flank * std::sin(radians));
            const double ridge = at(0, 0) - std::max(at(dx, dy), at(-dx, -dy));
            if (ridge > 0.08) note(rise_directions, line_directions, radians, ridge / 0.3);
        }
    }
}

std::vector<double> EdgeMaps::main_directions() const {
    std::vector<double> smooth(90);
    for (int degree = 0; degree < 90; ++degree) {
        for (int near = -3; near <= 3; ++near)
            smooth[degree] += (4 - std::abs(near)) * votes_[(degree + near + 90) % 90];
    }
    std::vector<double> directions;
    const double most = std::ranges::max(smooth);
    while (directions.size() < 2 && (directions.empty() || std::ranges::max(smooth) > 0.4 * most)) {
        const auto peak = static_cast<int>(std::ranges::max_element(smooth) - smooth.begin());
        directions.push_back((peak > 45 ? peak - 90 : peak) * pi / 180);
        for (int near = -8; near <= 8; ++near) smooth[(peak + near + 90) % 90] = 0;
    }
    return directions;
}

}  // namespace mirobridge::vision
