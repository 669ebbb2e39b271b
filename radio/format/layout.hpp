#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "radio/format/field.hpp"

namespace mirobridge::radio {

/// The fields of one kind of frame, in order. Most frames have only a `head`.
struct Layout {
    std::vector<FrameField> head;
    std::vector<FrameField> each;         ///< repeated for each robot in use, by rising address
    std::optional<FrameField> separator;  ///< between two repeats
    std::vector<FrameField> tail;
};

/// Whose speeds one frame carries.
enum class Scope { team, robot, wheel };

Scope scope_of(const Layout& layout);

/// A field in the order of the wire, and the repeat of `each` that it belongs to.
struct Step {
    const FrameField* field;
    std::optional<std::size_t> repeat;
};

std::vector<Step> steps_of(const Layout& layout, std::size_t repeats);

/// The addresses that have a fixed place in the frame, rising.
std::vector<int> places_of(const Layout& layout);

bool has_checksum(const Layout& layout);
bool has_team(const Layout& layout);
bool has_id(const Layout& layout);
bool is_id(const FrameField& field);

}  // namespace mirobridge::radio
