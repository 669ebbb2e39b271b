#pragma once

#include <memory>
#include <string>

#include "core/strategy/strategy.hpp"

namespace mirobridge::wiring {

/// The strategy that `flag` names on the command line. Throws a `UsageError` that lists those there are.
std::unique_ptr<Strategy> load_strategy(const std::string& flag, const std::string& name);

}  // namespace mirobridge::wiring
