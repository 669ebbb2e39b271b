#pragma once

#include <string>
#include <string_view>

#include "config/output_file.hpp"

namespace mirobridge::config {

bool file_exists(const std::string& path);

/// The whole file. Throws an `Error` if it cannot be read or is larger than any file of ours.
std::string read_file(const std::string& path);

/// A whole `OutputFile` at once.
void write_file(const std::string& path, FileKind kind, std::string_view content);

}  // namespace mirobridge::config
