#include "tools/testbed/twin/figures.hpp"

#include <array>
#include <optional>

namespace mirobridge::twin {
namespace {

using vision::Rgb;

constexpr Rgb orange{250, 120, 25};
constexpr Rgb chassis{70, 72, 78};
constexpr Rgb bare_metal{150, 150, 145};
constexpr double shadow_reach = 0.016;  ///< m
constexpr int pixel_samples = 13;

double radius_of(const Figure& figure, const Field& field) {
    return figure.top != nullptr ? 0.71 * field.robot_size : field.ball_radius;
}

double height_of(const Figure& figure, const Field& field) {
    return figure.top != nullptr ? field.robot_height : 2 * field.ball_radius;
}

/// m that it moves from the middle of its exposure to either end, in any of its rows.
double smear_of(const Figure& figure, const Field& field, const Optics& optics) {
    const double rows = 2 * field.robot_size * optics.lens.focal / optics.lens.elevation;
    return length(figure.motion.velocity) * (optics.exposure + optics.readout * rows / optics.lens.height).count() / 2;
}

/// A figure at one instant of the exposure.
struct Instant {
    Vec2 centre;
    Vec2 ahead;

    Vec2 to_local(Vec2 point) const { return {dot(point - centre, ahead), cross(ahead, point - centre)}; }
};

/// The ray runs from `high`, at the height of the top, down to `low` on the floor; both in the robot's frame.
std::optional<Rgb> hit_robot(const vision::TopDesign& top, double half, Vec2 high, Vec2 low) {
    if (std::abs(high.x) < half && std::abs(high.y) < half) return top.colour_at(high);
    const bool passes_by = std::min(high.x, low.x) > half || std::max(high.x, low.x) < -half ||
                           std::min(high.y, low.y) > half || std::max(high.y, low.y) < -half;
    if (passes_by) return std::nullopt;
    double enters = 0;
    double leaves = 1;
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
        const double run = low.*axis - high.*axis;
        const double near = (-std::copysign(half, run) - high.*axis) / run;
        const double far = (std::copysign(half, run) - high.*axis) / run;
        enters = std::max(enters, near);
        leaves = std::min(leaves, far);
    }
    if (enters >= leaves) return std::nullopt;
    return enters > 0.45 && enters < 0.75 ? bare_metal : chassis;
}

/// `offset` is from the ball's centre to the ray at that height, and `slope` how far the ray runs as it rises a metre.
std::optional<Rgb> hit_ball(double radius, Vec2 offset, Vec2 slope) {
    const double along = dot(offset, slope);
    const double square = (dot(offset, offset) - along * along / (1 + dot(slope, slope))) / (radius * radius);
    if (square >= 1) return std::nullopt;
    const auto lit = static_cast<float>(0.6 + 0.4 * std::sqrt(1 - square));
    const Vec2 from_highlight = offset / radius - Vec2{0.2, 0.25};
    const auto shine = static_cast<float>(std::max(0.0, 1 - 9 * dot(from_highlight, from_highlight)));
    return orange * lit + Rgb{20, 95, 130} * shine;
}

}  // namespace

cv::Rect footprint(const Figure& figure, const Field& field, const Optics& optics) {
    const double reach = radius_of(figure, field) + smear_of(figure, field, optics);
    cv::Rect box;
    for (const Vec2 corner : {Vec2{-1, -1}, Vec2{-1, 1}, Vec2{1, -1}, Vec2{1, 1}}) {
        const Vec2 centre = figure.motion.pose.position;
        for (const vision::Pixel pixel : {optics.lens.pixel_of(centre + corner * (reach + shadow_reach), 0),
                                          optics.lens.pixel_of(centre + corner * reach, height_of(figure, field))}) {
            box |= cv::Rect(static_cast<int>(pixel.x) - 1, static_cast<int>(pixel.y) - 1, 4, 4);
        }
    }
    return box;
}

void cast_shadow(const Figure& figure, const Field& field, const Scenery& scenery, cv::Rect area,
                 cv::Mat_<cv::Vec3f>& colours) {
    const Instant instant{figure.motion.pose.position, figure.motion.pose.heading.direction()};
    const double half = figure.top != nullptr ? field.robot_size / 2 : field.ball_radius / 2;
    for (int y = area.y; y < area.br().y; ++y) {
        for (int x = area.x; x < area.br().x; ++x) {
            const Vec2 local = instant.to_local(scenery.floor_point(x, y, 0.5, 0.5));
            const double gap =
                length({std::max(0.0, std::abs(local.x) - half), std::max(0.0, std::abs(local.y) - half)});
            if (gap < shadow_reach) colours(y, x) *= 0.55 + 0.45 * gap / shadow_reach;
        }
    }
}

void draw_figure(const Figure& figure, const Field& field, const Optics& optics, const Scenery& scenery, cv::Rect area,
                 cv::Mat_<cv::Vec3f>& colours) {
    // Each sample of a pixel has its own place in it and its own instant, which gives smooth edges and motion blur.
    const Motion& motion = figure.motion;
    std::array<Instant, pixel_samples> instants;
    const auto expose = [&](Seconds middle) {
        for (int i = 0; i < pixel_samples; ++i) {
            const double share = ((i * 3 + 1) % pixel_samples + 0.5 - pixel_samples / 2.0) / pixel_samples;
            const double time = (middle + share * optics.exposure).count();
            instants[i] = {motion.pose.position + motion.velocity * time,
                           (motion.pose.heading + Angle::from_radians(motion.spin * time)).direction()};
        }
    };
    const Lens& lens = optics.lens;
    const double height = height_of(figure, field);
    const auto hit = [&](const Instant& instant, Vec2 floor) {
        if (figure.top == nullptr) {
            return hit_ball(field.ball_radius, lens.up_the_ray(floor, height / 2) - instant.centre,
                            (lens.position - floor) / lens.elevation);
        }
        return hit_robot(*figure.top, field.robot_size / 2, instant.to_local(lens.up_the_ray(floor, height)),
                         instant.to_local(floor));
    };

    const double smear = smear_of(figure, field, optics);
    const double middle_row = lens.pixel_of(motion.pose.position, height).y;
    for (int y = area.y; y < area.br().y; ++y) {
        if (y == area.y || optics.readout > Seconds(0)) expose(optics.readout * (y - middle_row) / lens.height);
        for (int x = area.x; x < area.br().x; ++x) {
            const Vec2 corner = scenery.floor_point(x, y, 0, 0);
            const Vec2 across = scenery.floor_point(x, y, 1, 0) - corner;
            const Vec2 down = scenery.floor_point(x, y, 0, 1) - corner;
            const Vec2 nearest = nearest_point({corner, lens.up_the_ray(corner, height)}, motion.pose.position);
            if (distance(nearest, motion.pose.position) > radius_of(figure, field) + smear + length(across + down))
                continue;
            Rgb sum;
            float missed = pixel_samples;
            for (int i = 0; i < pixel_samples; ++i) {
                const Vec2 floor = corner + across * ((i + 0.5) / pixel_samples) +
                                   down * (((i * 5 + 2) % pixel_samples + 0.5) / pixel_samples);
                if (const std::optional<Rgb> colour = hit(instants[i], floor)) {
                    sum = sum + *colour;
                    --missed;
                }
            }
            colours(y, x) = (colours(y, x) * missed + cv::Vec3f(sum.red, sum.green, sum.blue)) / pixel_samples;
        }
    }
}

}  // namespace mirobridge::twin
