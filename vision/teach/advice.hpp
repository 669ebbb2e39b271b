#pragma once

#include <span>
#include <string>
#include <vector>

#include "vision/tops/look.hpp"

namespace mirobridge::vision {

/// Whether the detector could take one for the other.
bool look_alike(const TopLook& one, const TopLook& other);

/// Warnings about tops that are too alike, or too symmetric to show a heading.
std::vector<std::string> advise_on_tops(std::span<const TopLook> tops);

}  // namespace mirobridge::vision
