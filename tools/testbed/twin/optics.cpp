#include "tools/testbed/twin/optics.hpp"

#include "core/random.hpp"

namespace mirobridge::twin {
namespace {

bool shows_all(const Lens& lens, const Field& field, double margin) {
    return std::ranges::all_of(wall_outline(field), [&](Vec2 corner) {
        const Vec2 outer = corner + Vec2{std::copysign(margin, corner.x), std::copysign(margin, corner.y)};
        const Vec2 midway{0, outer.y};
        return std::ranges::all_of(std::initializer_list<Vec2>{outer, midway}, [&](Vec2 point) {
            const vision::Pixel pixel = lens.pixel_of(point, field.wall_height);
            return pixel.x > 0 && pixel.y > 0 && pixel.x < lens.width - 1 && pixel.y < lens.height - 1;
        });
    });
}

Lens draw_lens(const Field& field, Random& random, int width, int height) {
    Lens lens{.width = width, .height = height};
    lens.centre = {(width - 1) / 2.0 + random.within(0.01 * width), (height - 1) / 2.0 + random.within(0.01 * width)};
    lens.barrel = random.uniform(0.04, 0.25);
    lens.elevation = std::max(2.0, 0.9 * field.length) * random.uniform(0.9, 1.2);
    lens.position = {random.within(0.12 * field.length), random.within(0.12 * field.length)};
    lens.roll = random.within(0.035);
    lens.tilt = -lens.position / lens.elevation + Vec2{random.within(0.01), random.within(0.01)};
    const double margin = field.wall_thickness + random.uniform(0.005, 0.03);
    lens.focal = 3.0 * width;
    while (!shows_all(lens, field, margin)) lens.focal *= 0.995;
    return lens;
}

}  // namespace

Optics draw_optics(const Field& field, std::uint64_t seed, int width, int height) {
    Random random(seed, 10);
    const auto level = [&](double least, double most) { return static_cast<float>(random.uniform(least, most)); };
    Optics optics{.lens = draw_lens(field, random, width, height)};
    optics.floor = vision::Rgb{level(0.9, 1.05), level(0.95, 1.15), level(0.9, 1.1)} * level(28, 58);
    optics.cast = vision::Rgb{level(0.85, 1.12), 1, level(0.8, 1.15)} * level(0.72, 1);
    optics.shading = Vec2{random.within(0.36), random.within(0.26)} / field.length;
    optics.vignette = random.uniform(0.1, 0.35);
    for (int lamp = 0; lamp < 2; ++lamp) {
        optics.glares.push_back({{random.within(field.half_length()), random.within(field.half_width())},
                                 random.uniform(0.08, 0.2) * field.length,
                                 random.uniform(20, 60)});
    }
    optics.exposure = Seconds(random.uniform(0.002, 0.006));
    optics.blur = random.uniform(0.5, 0.9);
    optics.noise = random.uniform(1.5, 4);
    optics.jpeg_quality = static_cast<int>(random.uniform(70, 90));
    return optics;
}

}  // namespace mirobridge::twin
