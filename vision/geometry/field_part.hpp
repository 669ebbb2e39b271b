#pragma once

#include <array>

#include "core/world/field.hpp"

namespace mirobridge::vision {

/// What one camera has to see of the field. Left is toward -x, and top toward +y.
enum class FieldPart { whole, left, right, top_left, top_right, bottom_left, bottom_right };

/// A part's corners, clockwise from its top left. Each is a place that a person can click: a corner of the field, an
/// end of the halfway line, the centre spot, or the middle of a goal line.
inline std::array<Vec2, 4> corners_of(FieldPart part, const Field& field) {
    using enum FieldPart;
    const double left_x = part == right || part == top_right || part == bottom_right ? 0 : -field.half_length();
    const double right_x = part == left || part == top_left || part == bottom_left ? 0 : field.half_length();
    const double top_y = part == bottom_left || part == bottom_right ? 0 : field.half_width();
    const double bottom_y = part == top_left || part == top_right ? 0 : -field.half_width();
    return {{{left_x, top_y}, {right_x, top_y}, {right_x, bottom_y}, {left_x, bottom_y}}};
}

}  // namespace mirobridge::vision
