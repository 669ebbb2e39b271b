#pragma once

#include <string>
#include <string_view>

#include "config/value.hpp"

namespace mirobridge::config {

/// Parses YAML text. `name` is what messages call it, and relative file names in it start at `folder`.
Value parse_yaml(std::string_view text, const std::string& name, const std::string& folder = {});

Value load_yaml(const std::string& path);

/// Applies `KEY=VALUE` from the command line, where KEY is dotted: `radio.baud=9600`.
void apply_override(Value& document, std::string_view assignment);

/// YAML text. Lists of plain values stand on one line.
std::string to_yaml(const Value& value);

}  // namespace mirobridge::config
