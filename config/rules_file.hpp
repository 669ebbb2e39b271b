#pragma once

#include <string>

#include "config/value.hpp"
#include "core/referee/rules.hpp"

namespace mirobridge::config {

/// What the document leaves out is as in the preset `fira`.
Rules read_rules(const Value& document);

/// The whole rule set, in the form that `read_rules` takes.
Value to_value(const Rules& rules);

/// The same two, as YAML text. `name` is what messages call it.
Rules parse_rules(std::string_view text, const std::string& name);
std::string to_text(const Rules& rules);

/// The preset or the file that `--rules` names.
Rules load_rules(const std::string& name_or_path);

}  // namespace mirobridge::config
