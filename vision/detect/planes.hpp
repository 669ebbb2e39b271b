#pragma once

#include <Eigen/Core>

#include "vision/detect/patch.hpp"

// Whole-patch arithmetic, for the searches that judge a patch by its shape.
namespace mirobridge::vision {

/// One value for each sample of a patch, row by row.
using Plane = Eigen::Array<float, look_area, 1>;
using PlaneView = Eigen::Map<const Plane, Eigen::Aligned16>;

inline PlaneView plane(const Patch& patch, std::size_t channel) {
    return PlaneView(patch.channel[channel].data());
}

inline PlaneView sample_columns() {
    return PlaneView(sample_places.column.data());
}

inline PlaneView sample_rows() {
    return PlaneView(sample_places.row.data());
}

/// 0 below 0, 1 above 1, and a ramp between.
template <class Values>
auto ramp(const Values& values) {
    return values.max(0.0F).min(1.0F);
}

/// 1 within `radius` samples of a place, falling to 0 over about one sample.
inline Plane disc(float column, float row, float radius) {
    const auto squared = (sample_columns() - column).square() + (sample_rows() - row).square();
    return ramp((radius * radius - squared) * (0.5F / radius) + 0.5F);
}

/// The size and spread of a blob, in samples.
struct Shape {
    float area = 0;
    float column = 0;  ///< of the centroid
    float row = 0;
    float narrow = 0;  ///< standard deviation along the minor axis
    float wide = 0;
};

inline Shape shape_of(const Plane& cover) {
    const float area = cover.sum() + 1e-6F;
    const float column = (cover * sample_columns()).sum() / area;
    const float row = (cover * sample_rows()).sum() / area;
    constexpr float own = 1.0F / 12;  // the variance of one sample's square
    const float xx = (cover * sample_columns().square()).sum() / area - column * column + own;
    const float yy = (cover * sample_rows().square()).sum() / area - row * row + own;
    const float xy = (cover * sample_columns() * sample_rows()).sum() / area - column * row;
    const float split = std::sqrt((xx - yy) * (xx - yy) / 4 + xy * xy);
    return {area, column, row, std::sqrt(std::max((xx + yy) / 2 - split, own)), std::sqrt((xx + yy) / 2 + split)};
}

/// The part of `cover` above a half that is joined to sample `start`, and the fringe around that part.
Plane joined_to(const Plane& cover, std::size_t start);

/// The sum of the outermost samples.
float border_sum(const Plane& values);

}  // namespace mirobridge::vision
