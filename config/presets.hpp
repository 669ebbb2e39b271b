#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "config/value.hpp"

namespace mirobridge::config {

/// The names of the built-in presets in `config/presets/FOLDER`.
std::vector<std::string> preset_names(std::string_view folder);

/// The text of a built-in preset, comments included.
std::string_view preset_text(std::string_view folder, std::string_view name);

/// The preset of that name in `folder`, or else the YAML file at that path. Anything else is refused with the list.
Value load_preset_or_file(std::string_view folder, const Value& name_or_path);

/// `name_or_path` as it can be written into a file in another folder. A preset stays a name, even beside a file of
/// that name.
std::string named_from_anywhere(std::string_view folder, const std::string& name_or_path);

/// A value given on the command line, so that messages name its `flag`.
Value argument(std::string_view flag, const std::string& text);

}  // namespace mirobridge::config
