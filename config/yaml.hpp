#pragma once

#include <map>
#include <string>
#include <string_view>

#include "config/value.hpp"

namespace mirobridge::config {

/// Parses YAML text. `name` is what messages call it, and relative file names in it start at `folder`.
Value parse_yaml(std::string_view text, const std::string& name, const std::string& folder = {});

Value load_yaml(const std::string& path);

/// Applies `KEY=VALUE` from the command line, where KEY is dotted: `radio.baud=9600`.
void apply_override(Value& document, std::string_view assignment);

/// Every single value by its folded, dotted key, such as `camera.size.0`. `key` is that of `value` itself.
std::map<std::string, std::string> flattened(const Value& value, const std::string& key = {});

/// YAML text. Lists of plain values stand on one line.
std::string to_yaml(const Value& value);

}  // namespace mirobridge::config
