#include "memory_disk.hpp"

#include "config/files.hpp"
#include "core/error.hpp"

namespace mirobridge::config {

bool file_exists(const std::string& path) {
    return fuzz::disk.contains(path);
}

std::string read_file(const std::string& path) {
    if (!file_exists(path)) throw Error(path + ": there is no such file");
    return fuzz::disk[path];
}

void write_file(const std::string& path, FileKind /*kind*/, std::string_view content) {
    fuzz::disk[path] = content;
}

}  // namespace mirobridge::config
