#pragma once

#include "config/value.hpp"
#include "radio/format/format.hpp"

namespace mirobridge::config {

/// One field of a frame. Refuses one that could not hold every value up to the `limit` of `format`.
radio::FrameField read_radio_field(const Value& item, const radio::Format& format);

}  // namespace mirobridge::config
