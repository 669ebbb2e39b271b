#include "vision/detect/overview.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "vision/detect/box_filter.hpp"
#include "vision/detect/light.hpp"
#include "vision/detect/novelty.hpp"
#include "vision/detect/sampler.hpp"

namespace mirobridge::vision {
namespace {

constexpr std::size_t most_seeds = 256;
constexpr double light_samples = 600;

/// The cells of the whole frame that show anything in play, and `spare` more on each side.
PixelBox box_in_play(const CameraModel& camera, const Field& field, int cell, int spare) {
    const int columns = camera.width / cell;
    const int rows = camera.height / cell;
    PixelBox box{columns, rows, 0, 0};
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const Pixel pixel{(column + 0.5) * cell, (row + 0.5) * cell};
            if (!in_play(field, camera.to_field(pixel, field.robot_height), field.robot_size)) continue;
            box = {std::min(box.left, column), std::min(box.top, row), std::max(box.right, column + 1),
                   std::max(box.bottom, row + 1)};
        }
    }
    if (box.right == 0) return {};
    box = {std::max(box.left - spare, 0) / 2 * 2, std::max(box.top - spare, 0), box.right + spare,
           std::min(box.bottom + spare, rows)};
    // Whole vectors are faster than a ragged end.
    const int width = std::min((box.right - box.left + 15) / 16 * 16, columns);
    box.left = std::min(box.left, (columns - width) / 2 * 2);
    box.right = box.left + width;
    return box;
}

}  // namespace

bool in_play(const Field& field, Vec2 point, double margin) {
    const double depth = std::abs(point.y) < field.goal.width / 2 + margin ? field.goal.depth : 0;
    return std::abs(point.x) < field.half_length() + depth + margin && std::abs(point.y) < field.half_width() + margin;
}

Overview::Overview(const CameraModel& camera, const Field& field) {
    const double top_pixels = pixels_across(camera, field.robot_size, field.robot_height);
    const double most_cells_a_top = 7.4F;
    cell_ = 2;
    while (top_pixels / cell_ > most_cells_a_top && cell_ < 32) cell_ *= 2;
    reach_ = static_cast<int>(std::ceil(std::clamp(top_pixels / cell_, 2.0, 16.0)));
    box_ = box_in_play(camera, field, cell_, reach_);
    const int columns = box_.right - box_.left;
    const int rows = box_.bottom - box_.top;
    stride_ = columns + 2 * (reach_ + 1) + 64;
    plane_size_ = stride_ * (rows + 2 * (reach_ + 1));
    planes_.resize(plane_count * plane_size_);
    std::fill_n(planes_.begin() + u * plane_size_, 2 * plane_size_, 128);

    std::vector<std::ptrdiff_t> on_field;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const Pixel pixel = pixel_at(column, row);
            const Vec2 point = camera.to_field(pixel, field.robot_height);
            cells(playable)[row * stride_ + column] = in_play(field, point, field.robot_size) ? 0xFF : 0;
            if (distance_to_edge(field, point) > -field.wall_thickness / 2) on_field.push_back(row * stride_ + column);
        }
    }
    // The golden ratio spreads the samples evenly without lining them up with anything on the field.
    for (int i = 0; i < light_samples && !on_field.empty(); ++i) {
        const double share = std::fmod(i * 0.6180339887, 1.0);
        light_cells_.push_back(on_field[static_cast<std::size_t>(share * static_cast<double>(on_field.size()))]);
    }
    std::ranges::sort(light_cells_);
    seeds_.reserve(static_cast<std::size_t>(columns + 1) * (rows + 1) / 4 + 1);
}

void Overview::read(const Frame& frame) {
    full_range_ = frame.full_range;
    // In strips, so that packed formats are still in the cache when their second and third channels are read.
    constexpr int strip = 4;
    for (int top = box_.top; top < box_.bottom; top += strip) {
        const PixelBox box{box_.left, top, box_.right, std::min(top + strip, box_.bottom)};
        for (const auto& [plane, channel] : {std::pair{y, frame.y}, {u, frame.u}, {v, frame.v}}) {
            box_filter({channel, frame.width, frame.height, cell_, box, cells(plane) + (top - box_.top) * stride_,
                        static_cast<int>(stride_)});
        }
    }
}

Tint Overview::tint() const {
    const ColourMatrix colours = plain_colours(full_range_);
    TintMeter meter;
    for (const std::ptrdiff_t cell : light_cells_) meter.add(colour_at(cell, colours));
    return meter.tint();
}

std::span<const Seed> Overview::seeds(const ColourMatrix& colours) {
    const int columns = box_.right - box_.left;
    const int rows = box_.bottom - box_.top;
    find_novelty({cells(y), cells(u), cells(v), cells(playable), cells(novelty), cells(peaks), columns, rows,
                  static_cast<int>(stride_), reach_});
    seeds_.clear();
    for (int row = 0; row < rows; ++row) {
        const std::uint8_t* marks = cells(peaks) + row * stride_;
        for (int start = 0; start < columns; start += 8) {
            std::uint64_t eight = 0;
            std::memcpy(&eight, marks + start, sizeof eight);
            for (int column = start; eight != 0 && column < start + 8; ++column) {
                if (marks[column] != 0) add_seed(column, row, colours);
            }
        }
    }
    std::ranges::sort(seeds_, std::greater{}, &Seed::strength);
    return {seeds_.data(), std::min(seeds_.size(), most_seeds)};
}

Rgb Overview::colour_at(std::ptrdiff_t cell, const ColourMatrix& colours) const {
    return colours(cells(y)[cell], cells(u)[cell], cells(v)[cell]);
}

Pixel Overview::pixel_at(int column, int row) const {
    return {(box_.left + column + 0.5) * cell_ - 0.5, (box_.top + row + 0.5) * cell_ - 0.5};
}

void Overview::add_seed(int column, int row, const ColourMatrix& colours) {
    const std::ptrdiff_t cell = row * stride_ + column;
    const Rgb colour = colour_at(cell, colours);
    const auto [least, most] = std::minmax({colour.red, colour.green, colour.blue});
    // White marks stand out from a coloured floor too, so a seed is only as strong as it is colourful itself.
    const float stands_out = std::min<float>(cells(peaks)[cell], 0.7F * (most - least) + most / 16);
    const float strength = stands_out / (most + 20);
    if (strength < 0.05F) return;

    // A speck has novelty in one cell only; a patch has it in the cells around as well.
    Pixel pull;
    float total = 0;
    for (int down = -1; down <= 1; ++down) {
        for (int across = -1; across <= 1; ++across) {
            const float weight = cells(novelty)[cell + down * stride_ + across];
            pull = pull + Pixel{1.0 * across, 1.0 * down} * weight;
            total += weight;
        }
    }
    const float breadth = total / (9.0F * static_cast<float>(cells(peaks)[cell]));
    seeds_.push_back({pixel_at(column, row) + pull * (static_cast<float>(cell_) / total), colour, strength * breadth});
}

}  // namespace mirobridge::vision
