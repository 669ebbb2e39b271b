#include "vision/tops/look.hpp"

#include <algorithm>

namespace mirobridge::vision {

Rgb TopLook::at(double column, double row) const {
    constexpr double last = look_side - 1;
    const double x = std::clamp(column + last / 2, 0.0, last - 1e-6);
    const double y = std::clamp(row + last / 2, 0.0, last - 1e-6);
    const auto left = static_cast<std::size_t>(x);
    const auto top = static_cast<std::size_t>(y);
    const auto right = static_cast<float>(x - static_cast<double>(left));
    const auto below = static_cast<float>(y - static_cast<double>(top));
    const auto along = [&](std::size_t i) { return samples[i] * (1 - right) + samples[i + 1] * right; };
    return along(top * look_side + left) * (1 - below) + along((top + 1) * look_side + left) * below;
}

}  // namespace mirobridge::vision
