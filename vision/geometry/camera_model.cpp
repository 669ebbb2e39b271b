#include "vision/geometry/camera_model.hpp"

namespace mirobridge::vision {
namespace {

/// Keeps points at or beyond the horizon finite, and very far away.
constexpr double least_depth = 1e-3;

double radial_stretch(const CameraModel& lens, double square) {
    return 1 + square * (lens.k1 + square * (lens.k2 + square * lens.k3));
}

Pixel tangential_shift(const CameraModel& lens, Pixel ray) {
    const double square = ray.x * ray.x + ray.y * ray.y;
    return {2 * lens.p1 * ray.x * ray.y + lens.p2 * (square + 2 * ray.x * ray.x),
            2 * lens.p2 * ray.x * ray.y + lens.p1 * (square + 2 * ray.y * ray.y)};
}

/// Newton's method on the radius.
Pixel without_radial_distortion(const CameraModel& lens, Pixel ray) {
    const double distorted = ray.length();
    if (distorted < 1e-9) return ray;
    double radius = distorted;
    for (int step = 0; step < 12; ++step) {
        const double square = radius * radius;
        const double error = radius * radial_stretch(lens, square) - distorted;
        const double slope = 1 + square * (3 * lens.k1 + square * (5 * lens.k2 + 7 * square * lens.k3));
        if (std::abs(error) < 1e-10 || slope < 0.05) break;
        radius -= error / slope;
    }
    return ray * (radius / distorted);
}

Pixel without_distortion(const CameraModel& lens, Pixel seen) {
    Pixel ray = without_radial_distortion(lens, seen);
    if (lens.p1 == 0 && lens.p2 == 0) return ray;
    for (int step = 0; step < 3; ++step) ray = without_radial_distortion(lens, seen - tangential_shift(lens, ray));
    return ray;
}

}  // namespace

Pixel CameraModel::to_pixel(Vec2 point, double above) const {
    const Vec2 offset = point - position;
    const auto along = [&](const std::array<double, 3>& axis) {
        return axis[0] * offset.x + axis[1] * offset.y + axis[2] * (above - elevation);
    };
    const Pixel ray = Pixel{along(rotation[0]), along(rotation[1])} * (1 / std::max(along(rotation[2]), least_depth));
    const Pixel seen = ray * radial_stretch(*this, ray.x * ray.x + ray.y * ray.y) + tangential_shift(*this, ray);
    return principal_point + Pixel{focal_x * seen.x, focal_y * seen.y};
}

Vec2 CameraModel::to_field(Pixel pixel, double above) const {
    const Pixel offset = pixel - principal_point;
    const Pixel ray = without_distortion(*this, {offset.x / focal_x, offset.y / focal_y});
    const auto along = [&](std::size_t axis) {
        return rotation[0][axis] * ray.x + rotation[1][axis] * ray.y + rotation[2][axis];
    };
    return position + Vec2{along(0), along(1)} * ((elevation - above) / std::max(-along(2), least_depth));
}

double CameraModel::inset(Pixel pixel) const {
    return std::min({pixel.x, pixel.y, width - 1 - pixel.x, height - 1 - pixel.y});
}

bool CameraModel::shows(Vec2 point, double above) const {
    const Pixel pixel = to_pixel(point, above);
    return inset(pixel) >= 0 && distance(to_field(pixel, above), point) < 0.005;
}

double CameraModel::pixels_a_metre(Vec2 point) const {
    constexpr double step = 0.01;
    const Pixel here = to_pixel(point, 0);
    const Pixel along_x = to_pixel(point + Vec2{step, 0}, 0) - here;
    const Pixel along_y = to_pixel(point + Vec2{0, step}, 0) - here;
    return std::sqrt(std::abs(along_x.x * along_y.y - along_x.y * along_y.x)) / step;
}

CameraModel CameraModel::scaled(double factor) const {
    CameraModel camera = *this;
    camera.width = static_cast<int>(std::lround(width * factor));
    camera.height = static_cast<int>(std::lround(height * factor));
    camera.focal_x *= factor;
    camera.focal_y *= factor;
    camera.principal_point = (principal_point + Pixel{0.5, 0.5}) * factor - Pixel{0.5, 0.5};
    return camera;
}

}  // namespace mirobridge::vision
