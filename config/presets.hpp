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
std::string name_for_lab(std::string_view folder, const std::string& name_or_path, const std::string& lab_path);

/// A file that exists, as the lab file at `lab_path` should name it: from its own folder if the file is inside that,
/// so that the folder can be moved, and otherwise in full.
std::string path_for_lab(const std::string& path, const std::string& lab_path);

/// A value given on the command line, so that messages name its `flag`.
Value argument(std::string_view flag, const std::string& text);

/// The path of a file to read. A full path in a YAML file that leads nowhere is taken to be from before the folder was
/// moved: the longest end of it that is found in that folder counts.
std::string find_input(const Value& value);

}  // namespace mirobridge::config
