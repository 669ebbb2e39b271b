#include "vision/detect/sampler.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "vision/detect/shrink.hpp"

namespace mirobridge::vision {
namespace {

constexpr int tile = 16;

int tiles_for(int pixels) {
    return (pixels + tile - 1) / tile;
}

}  // namespace

Grid grid_at(const CameraModel& camera, const Pose& pose, double above, double spacing) {
    const Vec2 ahead = pose.heading.direction() * spacing;
    const Pixel centre = camera.to_pixel(pose.position, above);
    return {centre, camera.to_pixel(pose.position + ahead, above) - centre,
            camera.to_pixel(pose.position - left_of(ahead), above) - centre};
}

Pose pose_of(const CameraModel& camera, const Grid& grid, double above) {
    const Vec2 position = camera.to_field(grid.centre, above);
    return {position, Angle::of(camera.to_field(grid.centre + grid.across, above) - position)};
}

double pixels_across(const CameraModel& camera, double metres, double above) {
    const Vec2 middle = camera.to_field({camera.width / 2.0, camera.height / 2.0}, above);
    const Grid grid = grid_at(camera, {middle, {}}, above, metres);
    return std::sqrt(grid.across.length() * grid.down.length());
}

Sampler::Sampler(int width, int height, double top_pixels) {
    const double most_pixels_a_top = 26;
    while (top_pixels / shape_.reduction > most_pixels_a_top && shape_.reduction < 8) shape_.reduction *= 2;
    shape_.width = width / shape_.reduction;
    shape_.height = height / shape_.reduction;
    shape_.stride = tiles_for(shape_.width) * tile;
    unpacked_.resize(static_cast<std::size_t>(tiles_for(shape_.width)) * tiles_for(shape_.height));
    pixels_.resize(unpacked_.size() * tile * tile);
}

void Sampler::start(const Frame& frame, const ColourMatrix& colours) {
    frame_ = frame;
    colours_ = colours;
    std::ranges::fill(unpacked_, 0);
}

void Sampler::read(const Grid& grid, Patch& rgb) {
    const auto tile_range = [&](double centre, double across, double down, int size) {
        const double middle = (centre + 0.5) / shape_.reduction - 0.5;
        const double reach = -from_centre(0) * (std::abs(across) + std::abs(down)) / shape_.reduction + 0.01;
        return std::pair{static_cast<int>(std::clamp(middle - reach, 0.0, size - 2.0)) / tile,
                         static_cast<int>(std::clamp(middle + reach + 1, 1.0, size - 1.0)) / tile};
    };
    const auto [left, right] = tile_range(grid.centre.x, grid.across.x, grid.down.x, shape_.width);
    const auto [top, bottom] = tile_range(grid.centre.y, grid.across.y, grid.down.y, shape_.height);
    for (int y = top; y <= bottom; ++y) {
        for (int x = left; x <= right; ++x) {
            if (std::exchange(unpacked_[y * (shape_.stride / tile) + x], 1) == 0) unpack(x, y);
        }
    }
    shape_.data = pixels_.data();
    sample(shape_, colours_, grid, rgb);
}

void Sampler::unpack(int tile_x, int tile_y) {
    const PixelBox box{tile_x * tile, tile_y * tile, std::min((tile_x + 1) * tile, shape_.width),
                       std::min((tile_y + 1) * tile, shape_.height)};
    shrink(frame_, {shape_.reduction, std::min(shape_.reduction, 4), box, &pixels_[box.top * shape_.stride + box.left],
                    shape_.stride});
}

}  // namespace mirobridge::vision
