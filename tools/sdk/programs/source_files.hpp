#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace mirobridge::programs {

/// The files in `folder` and its subfolders, in order, leaving out hidden ones and the very deep.
std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder);

bool is_cpp_source(const std::filesystem::path& file);

std::string lower_case(std::string text);

}  // namespace mirobridge::programs
