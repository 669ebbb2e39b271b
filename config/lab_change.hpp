#pragma once

#include <string>

#include "config/value.hpp"

namespace mirobridge::config {

/// Writes a commented lab file unless one exists. `field` and `camera_source` are as typed on the command line.
void create_lab_if_missing(const std::string& path, const std::string& field, const std::string& camera_source);

/// Sets one dotted key of the lab file, which is made if there is none, and keeps all else in it byte for byte.
/// Throws an `Error`, with nothing changed, if the file would no longer load.
void change_lab(const std::string& lab_path, const std::string& key, const Value& value);

}  // namespace mirobridge::config
