#pragma once

#include <vector>

#include "core/world/field.hpp"

namespace mirobridge::vision {

/// What a mark is a piece of. The four walls come first, so that they can index an array.
enum class Feature {
    top_wall,
    right_wall,
    bottom_wall,
    left_wall,
    goal_side,  ///< labs build goals and corners to any size, so these three only tell that this is the field
    goal_back,
    triangle,
    halfway_line,
    goal_line,
    circle,
    left_fronts,  ///< of the goal and penalty areas
    right_fronts,
    area_sides,
    arcs,
    crosses,
};

inline constexpr std::size_t wall_count = 4;
inline constexpr std::size_t feature_count = 15;

constexpr std::size_t index_of(Feature feature) {
    return static_cast<std::size_t>(feature);
}

constexpr bool is_wall(Feature feature) {
    return feature <= Feature::left_wall;
}

constexpr bool is_paint(Feature feature) {
    return feature >= Feature::halfway_line;
}

/// A short straight piece of a painted line, or of the foot of a wall.
struct Mark {
    Feature feature;
    Vec2 point;
    Vec2 normal;    ///< for a wall, away from the floor
    double length;  ///< m
};

/// The field's drawing in pieces of at most `spacing` metres.
std::vector<Mark> marks_of(const Field& field, double spacing);

}  // namespace mirobridge::vision
