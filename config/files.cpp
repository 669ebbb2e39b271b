#include "config/files.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#include "core/error.hpp"

namespace mirobridge::config {
namespace {

constexpr std::size_t largest_file_mib = 16;

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

bool write_and_sync(const std::string& path, std::string_view content) {
    const File file(std::fopen(path.c_str(), "wbe"), std::fclose);
    return file && std::fwrite(content.data(), 1, content.size(), file.get()) == content.size() &&
           std::fflush(file.get()) == 0 && ::fsync(::fileno(file.get())) == 0;
}

bool copy_permissions(const std::string& from, const std::string& to) {
    struct stat status {};
    return ::stat(from.c_str(), &status) != 0 || ::chmod(to.c_str(), status.st_mode & ALLPERMS) == 0;
}

}  // namespace

bool file_exists(const std::string& path) {
    return ::access(path.c_str(), F_OK) == 0;
}

std::string read_file(const std::string& path) {
    const File file(std::fopen(path.c_str(), "rbe"), std::fclose);
    std::string content;
    std::array<char, 1 << 14> block{};
    while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
        content.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
        if (content.size() > largest_file_mib << 20) {
            throw Error(fmt::format("{}: larger than {} MiB; is it the right file?", path, largest_file_mib));
        }
    }
    if (!file || std::ferror(file.get()) != 0) {
        throw Error(fmt::format("{}: cannot read it ({}); check the path", path, std::strerror(errno)));
    }
    return content;
}

void write_file_atomically(const std::string& path, std::string_view content) {
    std::error_code unresolved;
    std::string target = std::filesystem::canonical(path, unresolved);
    if (unresolved) target = path;
    if (!unresolved && !std::filesystem::is_regular_file(target)) {
        throw Error(fmt::format("{}: not a plain file, so it is not replaced; give another path", path));
    }
    const std::string draft = fmt::format("{}.{}.tmp", target, ::getpid());
    if (write_and_sync(draft, content) && copy_permissions(target, draft) &&
        std::rename(draft.c_str(), target.c_str()) == 0) {
        return;
    }
    const std::string cause = std::strerror(errno);
    std::remove(draft.c_str());
    throw Error(fmt::format("{}: cannot write it ({}); nothing was changed", path, cause));
}

}  // namespace mirobridge::config
