#include "vision/geometry/fit_camera.hpp"

#include <fmt/core.h>

#include <Eigen/Dense>
#include <algorithm>

#include "core/error.hpp"

namespace mirobridge::vision {
namespace {

/// Log focal length, log aspect, x, y, and a rotation vector.
using Parameters = Eigen::Matrix<double, 7, 1>;
using Residuals = Eigen::Matrix<double, 9, 1>;

void check_corners(const Corners& corners, const Frame& frame) {
    // A corner may be cropped off, but not by much.
    const double slack = 0.15 * frame.width;
    int clockwise = 0;
    int anticlockwise = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        const Pixel at = corners[i];
        if (!(at.x >= -slack && at.y >= -slack && at.x <= frame.width + slack && at.y <= frame.height + slack)) {
            throw Error(fmt::format("the corner at {},{} is outside the {} x {} picture; give corners in its pixels",
                                    at.x, at.y, frame.width, frame.height));
        }
        const Pixel in = at - corners[(i + 3) % 4];
        const Pixel out = corners[(i + 1) % 4] - at;
        const double turn = in.x * out.y - in.y * out.x;
        const double clear_turn = 0.3 * in.length() * out.length();
        clockwise += turn > clear_turn ? 1 : 0;
        anticlockwise += turn < -clear_turn ? 1 : 0;
    }
    const char* cure = "give them clockwise from the top left";
    if (anticlockwise == 4) throw Error(fmt::format("the corners are in anticlockwise order; {}", cure));
    if (clockwise < 4) {
        throw Error(fmt::format("the corners are in an impossible order: their sides cross or fold; {}", cure));
    }
    const Pixel diagonal = corners[2] - corners[0];
    if (diagonal.x <= 0 || diagonal.y <= 0) {
        throw Error(fmt::format("the first of the corners is not the top left one; {}", cure));
    }
}

CameraModel with_parameters(CameraModel camera, const Parameters& p) {
    camera.focal_x = std::exp(p[0]);
    camera.focal_y = std::exp(p[0] + p[1]);
    camera.position = {p[2], p[3]};
    const Eigen::Matrix3d rotation =
        (Eigen::AngleAxisd(p[4], Eigen::Vector3d::UnitX()) * Eigen::AngleAxisd(p[5], Eigen::Vector3d::UnitY()) *
         Eigen::AngleAxisd(p[6], Eigen::Vector3d::UnitZ()))
            .toRotationMatrix() *
        Eigen::Vector3d(1, -1, -1).asDiagonal();
    for (int row = 0; row < 3; ++row) {
        camera.rotation[row] = {rotation(row, 0), rotation(row, 1), rotation(row, 2)};
    }
    return camera;
}

Residuals residuals(const CameraModel& base, const Parameters& p, const Field& field, const Corners& corners) {
    const CameraModel camera = with_parameters(base, p);
    const double x = field.half_length();
    const double y = field.half_width();
    const std::array<Vec2, 4> points{{{-x, y}, {x, y}, {x, -y}, {-x, -y}}};
    Residuals errors;
    for (Eigen::Index i = 0; i < 4; ++i) {
        const Pixel error = camera.to_pixel(points[i], 0) - corners[i];
        errors[2 * i] = error.x;
        errors[2 * i + 1] = error.y;
    }
    errors[8] = 50 * p[1];  // pixels are square unless the corners insist
    return errors;
}

}  // namespace

CameraFit fit_camera(const Frame& frame, const Field& field, const std::optional<Corners>& corners,
                     const CameraHints& hints) {
    if (!corners) throw Error("the field's corners are needed; give --corners, clockwise from the top left");
    check_corners(*corners, frame);

    // The field's length is whichever way the picture shows longer.
    Corners clicks = *corners;
    const auto side = [&](std::size_t i) { return clicks[(i + 1) % 4] - clicks[i]; };
    if (side(1).length() + side(3).length() > 1.05 * (side(0).length() + side(2).length())) {
        std::ranges::rotate(clicks, clicks.begin() + 1);
    }

    CameraModel base{.width = frame.width, .height = frame.height};
    base.principal_point = {(frame.width - 1) / 2.0, (frame.height - 1) / 2.0};
    base.elevation = hints.height.value_or(std::max(2.0, 1.1 * field.length));
    Parameters p = Parameters::Zero();
    p[0] = std::log(side(0).length() / field.length * base.elevation);
    p[6] = std::atan2(side(0).y, side(0).x);
    for (int round = 0; round < 30; ++round) {
        constexpr double nudge = 1e-6;
        const Residuals errors = residuals(base, p, field, clicks);
        Eigen::Matrix<double, 9, 7> slopes;
        for (int i = 0; i < p.size(); ++i) {
            slopes.col(i) = (residuals(base, p + nudge * Parameters::Unit(i), field, clicks) - errors) / nudge;
        }
        const Eigen::Matrix<double, 7, 7> damped = slopes.transpose() * slopes + 10 * decltype(damped)::Identity();
        p -= damped.ldlt().solve(slopes.transpose() * errors);
    }

    CameraFit fit{with_parameters(base, p)};
    const double misfit = residuals(base, p, field, clicks).head<8>().norm() / 2 / side(0).length();
    if (!(misfit < 0.08)) {
        throw Error(fmt::format("no camera sees the {} field with these corners; check them, and --field", field.name));
    }
    if (!hints.height) {
        fit.warnings.push_back(
            fmt::format("the camera is taken to be {:.1f} m up; measure it and set camera.height", base.elevation));
    }
    return fit;
}

}  // namespace mirobridge::vision
