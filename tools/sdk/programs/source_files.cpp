#include "tools/sdk/programs/source_files.hpp"

#include <algorithm>

namespace mirobridge::programs {

namespace fs = std::filesystem;

std::vector<fs::path> files_under(const fs::path& folder) {
    constexpr int deepest = 4;
    std::vector<fs::path> files;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied), end;
         entry != end; ++entry) {
        const bool hidden = entry->path().filename().string().starts_with('.');
        if (hidden || entry.depth() == deepest) entry.disable_recursion_pending();
        std::error_code unreadable;
        if (!hidden && entry->is_regular_file(unreadable)) files.push_back(entry->path());
    }
    std::ranges::sort(files);
    return files;
}

bool is_cpp_source(const fs::path& file) {
    const std::string extension = lower_case(file.extension());
    return extension == ".cpp" || extension == ".cc" || extension == ".cxx";
}

std::string lower_case(std::string text) {
    for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return text;
}

}  // namespace mirobridge::programs
