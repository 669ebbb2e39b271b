#pragma once

#include <map>
#include <string>

#include "config/lab.hpp"
#include "tools/app/set_up/discovery.hpp"

// The keys of the lab file that set-up changes. None of them names a program to run.
namespace mirobridge::set_up {

/// What to write for `text`, where an empty one unsets the key. Throws an `Error` if set-up does not change that key,
/// or if `text` names a file that was not discovered, or a pipeline.
config::Value checked_value(const std::string& key, const std::string& text, const Equipment& equipment);

/// Those that are set, as `checked_value` takes them.
std::map<std::string, std::string> keys_of(const config::Lab& lab);

}  // namespace mirobridge::set_up
