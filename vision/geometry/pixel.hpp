#pragma once

#include <cmath>

namespace mirobridge::vision {

/// A place in a picture, or a step across it. x runs right and y down; whole numbers are the centres of pixels.
struct Pixel {
    double x = 0;
    double y = 0;

    friend constexpr Pixel operator+(Pixel a, Pixel b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Pixel operator-(Pixel a, Pixel b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Pixel operator*(Pixel a, double factor) { return {a.x * factor, a.y * factor}; }
    friend constexpr bool operator==(Pixel, Pixel) = default;

    [[nodiscard]] double length() const { return std::sqrt(x * x + y * y); }
};

/// A rectangle of whole pixels; `right` and `bottom` lie just outside it.
struct PixelBox {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
};

}  // namespace mirobridge::vision
