#pragma once

#include <string>

#include "config/value.hpp"
#include "core/world/field.hpp"

namespace mirobridge::config {

Field read_field(const Value& document);

/// The whole field, in the form that `read_field` takes.
Value to_value(const Field& field);

/// A preset's name, the path of a field file, or a field written out in place.
Field field_named_by(const Value& value);

/// The field that `--field` names.
Field load_field(const std::string& name_or_path);

/// Whether two fields have the same playing area, so that a camera calibrated on one holds for the other.
bool same_playing_area(const Field& a, const Field& b);

}  // namespace mirobridge::config
