#include "config/files.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "core/error.hpp"

namespace mirobridge::config {
namespace {

constexpr std::size_t largest_file_mib = 16;

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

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

void write_file(const std::string& path, FileKind kind, std::string_view content) {
    OutputFile file(path, kind);
    file.write(content);
    file.commit();
}

}  // namespace mirobridge::config
