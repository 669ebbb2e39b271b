#pragma once

#include <optional>
#include <span>

#include "core/geometry/angle.hpp"
#include "vision/tops/look.hpp"

namespace mirobridge::vision {

/// How far the front of `now` is turned, to the nearest degree, from that of the top with its name among `before`.
/// Nothing if the pictures do not prove it: it is another top, looks more like another of `before`, or is symmetric.
std::optional<Angle> turn_of_front(std::span<const TopLook> before, const TopLook& now);

}  // namespace mirobridge::vision
