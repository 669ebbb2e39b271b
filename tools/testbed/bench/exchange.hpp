#pragma once

#include <string>

#include "tools/testbed/bench/latency.hpp"

namespace mirobridge::bench {

/// Wall time from a situation of 5 a side to the orders of a program that does not think. `language` is "cpp" or "py".
/// Both processes sleep for `pause` between cycles, so that caches cool and cores go idle, as they do in live play.
Latency exchange_with(const std::string& language, int cycles, Seconds pause);

}  // namespace mirobridge::bench
