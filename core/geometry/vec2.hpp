#pragma once

#include <algorithm>
#include <cmath>

namespace mirobridge {

/// A point or a vector in the plane of the field, in metres (or metres a second).
struct Vec2 {
    double x = 0;
    double y = 0;

    friend constexpr bool operator==(Vec2, Vec2) = default;
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
    friend constexpr Vec2 operator*(Vec2 a, double k) { return {a.x * k, a.y * k}; }
    friend constexpr Vec2 operator*(double k, Vec2 a) { return a * k; }
    friend constexpr Vec2 operator/(Vec2 a, double k) { return {a.x / k, a.y / k}; }
    constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
    constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
};

constexpr double dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/// Positive when `b` points to the left of `a`.
constexpr double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// `v` turned a quarter turn counter-clockwise.
constexpr Vec2 left_of(Vec2 v) {
    return {-v.y, v.x};
}

inline double length(Vec2 v) {
    return std::sqrt(dot(v, v));
}

inline double distance(Vec2 a, Vec2 b) {
    return length(a - b);
}

/// The unit vector along `v`, or +x when `v` is zero.
inline Vec2 unit(Vec2 v) {
    const double size = length(v);
    return size > 0 ? v / size : Vec2{1, 0};
}

/// `v`, shortened to `size` if it is longer.
inline Vec2 at_most(Vec2 v, double size) {
    return dot(v, v) > size * size ? unit(v) * size : v;
}

/// A straight stretch between two points.
struct Segment {
    Vec2 from;
    Vec2 to;
};

inline Vec2 nearest_point(const Segment& segment, Vec2 point) {
    const Vec2 along = segment.to - segment.from;
    const double span = dot(along, along);
    if (span == 0) return segment.from;
    return segment.from + along * std::clamp(dot(point - segment.from, along) / span, 0.0, 1.0);
}

}  // namespace mirobridge
