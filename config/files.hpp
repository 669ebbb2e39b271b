#pragma once

#include <string>
#include <string_view>

namespace mirobridge::config {

bool file_exists(const std::string& path);

/// The whole file. Throws an `Error` if it cannot be read or is larger than any file of ours.
std::string read_file(const std::string& path);

/// Replaces or creates the file in one step: a crash or a full disk leaves the old content whole.
/// A symbolic link and the file's permissions are kept.
void write_file_atomically(const std::string& path, std::string_view content);

}  // namespace mirobridge::config
