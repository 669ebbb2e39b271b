#pragma once

#include "config/value.hpp"
#include "vision/tops/look.hpp"

namespace mirobridge::config {

/// A top is stored as a small picture: a line for each row, of colours written as rrggbb.
vision::Looks read_looks(const Value& value);
Value to_value(const vision::Looks& looks);

}  // namespace mirobridge::config
