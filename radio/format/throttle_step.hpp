#pragma once

#include "radio/format/format.hpp"

namespace mirobridge::radio {

/// The smallest change of throttle that a format carries, or 0 if it is too fine to matter.
double throttle_step(const Format& format);

}  // namespace mirobridge::radio
