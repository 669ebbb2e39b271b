#include "vision/geometry/camera_model.hpp"

namespace mirobridge::vision {
namespace {

/// Keeps points at or beyond the horizon finite, and very far away.
constexpr double least_depth = 1e-3;

/// What a distorted radius has to be multiplied by to undo the lens. Newton's method on the radius.
double undistortion(double distorted, double k1, double k2) {
    if (distorted < 1e-9) return 1;
    double radius = distorted;
    for (int step = 0; step < 12; ++step) {
        const double square = radius * radius;
        const double error = radius * (1 + square * (k1 + square * k2)) - distorted;
        const double slope = 1 + square * (3 * k1 + 5 * square * k2);
        if (std::abs(error) < 1e-10 || slope < 0.05) break;
        radius -= error / slope;
    }
    return radius / distorted;
}

}  // namespace

Pixel CameraModel::to_pixel(Vec2 point, double above) const {
    const Vec2 offset = point - position;
    const auto along = [&](const std::array<double, 3>& axis) {
        return axis[0] * offset.x + axis[1] * offset.y + axis[2] * (above - elevation);
    };
    const double depth = std::max(along(rotation[2]), least_depth);
    const double x = along(rotation[0]) / depth;
    const double y = along(rotation[1]) / depth;
    const double square = x * x + y * y;
    const double stretch = 1 + square * (k1 + square * k2);
    return principal_point + Pixel{focal_x * x, focal_y * y} * stretch;
}

Vec2 CameraModel::to_field(Pixel pixel, double above) const {
    Pixel ray{(pixel.x - principal_point.x) / focal_x, (pixel.y - principal_point.y) / focal_y};
    ray = ray * undistortion(ray.length(), k1, k2);
    const auto along = [&](std::size_t axis) {
        return rotation[0][axis] * ray.x + rotation[1][axis] * ray.y + rotation[2][axis];
    };
    return position + Vec2{along(0), along(1)} * ((elevation - above) / std::max(-along(2), least_depth));
}

}  // namespace mirobridge::vision
