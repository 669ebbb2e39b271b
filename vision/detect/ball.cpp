#include "vision/detect/ball.hpp"

#include <algorithm>
#include <cmath>

namespace mirobridge::vision {
namespace {

constexpr float radius = 3.2F;  // the ball's, in samples
constexpr float disc_area = static_cast<float>(pi) * radius * radius;
constexpr float blob_reach = 1.6F * radius;  // leaves room for motion blur
constexpr float named_margin = 0.03F;

float hue_of(Rgb colour) {
    return (colour.green - colour.blue) / std::max(colour.red - colour.blue, 1.0F);
}

float saturation_of(Rgb colour) {
    return (colour.red - colour.blue) / std::max(colour.red, 1.0F);
}

float radius_squared(std::size_t i) {
    return sample_places.column[i] * sample_places.column[i] + sample_places.row[i] * sample_places.row[i];
}

Rgb colour_at(const Patch& patch, std::size_t i) {
    return {patch.channel[0][i], patch.channel[1][i], patch.channel[2][i]};
}

/// How much of each sample the blob covers. Grey scores 0 however bright, so highlights, lines and walls do not pull.
Samples coverage(const Patch& patch, const Samples& open, float hue) {
    Samples warmth{};
    for (std::size_t i = 0; i < look_area; ++i) {
        const float red = patch.channel[0][i] - patch.channel[2][i];
        const float green = patch.channel[1][i] - patch.channel[2][i];
        warmth[i] = open[i] * (red - 1.5F * std::abs(green - hue * red));
    }
    float peak = 1;
    for (std::size_t row = 5; row < 11; ++row) {
        for (std::size_t column = 5; column < 11; ++column) peak = std::max(peak, warmth[row * look_side + column]);
    }
    // Full at well under the peak, so that the ball's shaded side counts as much as its lit one.
    for (float& value : warmth) value = std::min(std::max((value / peak - 0.2F) * 2.5F, 0.0F), 1.0F);
    return warmth;
}

struct Shape {
    float mass = 0;
    float column = 0;  ///< of the centroid
    float row = 0;
    float narrow = 0;  ///< standard deviation along the minor axis
    float wide = 0;
    Rgb colour;
};

Shape shape_of(const Patch& patch, const Samples& cover) {
    Shape shape;
    std::array<float, 3> second{};
    float core = 1e-6F;
    for (std::size_t i = 0; i < look_area; ++i) {
        const float weight = cover[i];
        if (weight == 0 || radius_squared(i) > blob_reach * blob_reach) continue;
        const float x = sample_places.column[i];
        const float y = sample_places.row[i];
        shape.mass += weight;
        shape.column += weight * x;
        shape.row += weight * y;
        second = {second[0] + weight * x * x, second[1] + weight * x * y, second[2] + weight * y * y};
        shape.colour = shape.colour + colour_at(patch, i) * (weight * weight);
        core += weight * weight;
    }
    if (shape.mass == 0) return shape;
    shape.column /= shape.mass;
    shape.row /= shape.mass;
    shape.colour = shape.colour * (1 / core);
    const float xx = second[0] / shape.mass - shape.column * shape.column;
    const float xy = second[1] / shape.mass - shape.column * shape.row;
    const float yy = second[2] / shape.mass - shape.row * shape.row;
    const float split = std::sqrt((xx - yy) * (xx - yy) / 4 + xy * xy);
    shape.narrow = std::sqrt(std::max((xx + yy) / 2 - split, 0.01F));
    shape.wide = std::sqrt(std::max((xx + yy) / 2 + split, 0.01F));
    return shape;
}

void measure_ring(const Patch& patch, const Samples& open, const Samples& cover, WarmBlob& blob) {
    float ring = 0;
    float spill = 0;
    float company = 0;
    for (std::size_t i = 0; i < look_area; ++i) {
        if (radius_squared(i) <= blob_reach * blob_reach) continue;
        const Rgb colour = colour_at(patch, i);
        const float chroma = std::max(std::max(colour.red, colour.green), colour.blue) -
                             std::min(std::min(colour.red, colour.green), colour.blue);
        ring += 1;
        spill += cover[i];
        company += chroma > 0.4 * blob.redness ? open[i] * (1 - cover[i]) : 0;
    }
    blob.spill = spill / ring;
    blob.company = company / ring;
}

/// 0 for a perfect ball. Each way of differing is scaled so that it alone reaches 1 at its limit.
double unlikeness(const WarmBlob& blob, const BallLook& look, bool expected) {
    // Beside an untaught top the blob may be one of its patches, so its colour has to be nearer.
    const bool doubtful = blob.company > 0.04 && !expected;
    const std::array differences{
        (blob.hue - look.hue) / (look.hue_spread * (doubtful ? 0.6 : 1)),
        std::max(1 - blob.saturation / look.saturation, 0.0) / 0.5,
        blob.area < 1 ? std::log(blob.area) / std::log(expected ? 0.25 : 0.33) : std::log(blob.area) / std::log(2.6),
        std::log(blob.elongation) / std::log(expected ? 3.0 : 2.2),
        blob.spill / 0.15,
        12 / blob.redness,
    };
    double sum = 0;
    for (const double difference : differences) sum += difference * difference;
    return std::sqrt(sum);
}

}  // namespace

std::optional<WarmBlob> measure_warm_blob(const Scene& scene, Pixel pixel, Rgb colour) {
    const double height = scene.field.ball_radius;
    Grid grid = grid_at(scene.camera, {scene.camera.to_field(pixel, height), {}}, height, height / radius);
    Patch patch;
    for (int round = 0;; ++round) {
        scene.sampler.read(grid, patch);
        const Samples open = scene.unexplained(grid, named_margin);
        const Samples cover = coverage(patch, open, hue_of(colour));
        const Shape shape = shape_of(patch, cover);
        if (shape.mass < 0.1F * disc_area) return std::nullopt;
        colour = shape.colour;
        grid.centre = grid.at(shape.column, shape.row);
        if (round < 3 && (round == 0 || std::hypot(shape.column, shape.row) > 0.2F)) continue;

        WarmBlob blob{.position = scene.camera.to_field(grid.centre, height),
                      .pixel = grid.centre,
                      .hue = hue_of(colour),
                      .saturation = saturation_of(colour),
                      .redness = std::max(colour.red - colour.blue, 1.0F),
                      .area = shape.mass / disc_area,
                      .thinness = 2 * shape.narrow / radius,
                      .elongation = shape.wide / shape.narrow};
        measure_ring(patch, open, cover, blob);
        return blob;
    }
}

std::optional<WarmBlob> find_ball(const Scene& scene, std::span<const Seed> seeds, const BallLook& look,
                                  std::optional<Vec2> expected) {
    constexpr double near = 0.08;  // m
    int tries_left = 8;
    std::optional<WarmBlob> best;
    double least = 1;
    for (const Seed& seed : seeds) {
        const bool warm = saturation_of(seed.colour) > 0.35 * look.saturation &&
                          std::abs(hue_of(seed.colour) - look.hue) < look.hue_spread + 0.15;
        if (!warm || scene.on_named_top(seed.pixel, named_margin)) continue;
        if (--tries_left < 0) break;
        const std::optional<WarmBlob> blob = measure_warm_blob(scene, seed.pixel, seed.colour);
        if (!blob || !in_play(scene.field, blob->position, scene.field.wall_thickness)) continue;
        const bool is_expected = expected && distance(*expected, blob->position) < near;
        const double cost = unlikeness(*blob, look, is_expected) * (is_expected ? 0.85 : 1);
        if (cost < least) {
            least = cost;
            best = blob;
        }
    }
    return best;
}

}  // namespace mirobridge::vision
