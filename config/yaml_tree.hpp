#pragma once

#include <string>

#include "config/value.hpp"

namespace mirobridge::config {

/// The one document in UTF-8 `text`, with its aliases written out. Its root has `origin`, and if `has_lines`, each
/// place gets its line. Throws an `Error` for a repeated key or a passed limit, and a `YAML::Exception` for bad syntax.
Value build_tree(const std::string& text, const Origin& origin, bool has_lines);

}  // namespace mirobridge::config
