#include "tests/support/scratch.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "core/error.hpp"

namespace mirobridge::test {

Scratch::Scratch() : folder_(std::filesystem::temp_directory_path() / "mirobridge-test-XXXXXX") {
    if (::mkdtemp(folder_.data()) == nullptr) throw std::runtime_error("cannot make " + folder_);
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::string Scratch::path(std::string_view name) const {
    return name.empty() ? folder_ : folder_ + "/" + std::string(name);
}

std::string Scratch::write(std::string_view name, std::string_view content) const {
    std::ofstream(path(name), std::ios::binary) << content;
    return path(name);
}

std::string Scratch::read(std::string_view name) const {
    return (std::ostringstream() << std::ifstream(path(name), std::ios::binary).rdbuf()).str();
}

std::string source_path(std::string_view name) {
    return MIROBRIDGE_SOURCE_DIR "/" + std::string(name);
}

std::string shared_path(std::string_view name) {
    const std::string path = source_path("../shared/" + std::string(name));
    return std::filesystem::exists(path) ? path : std::string();
}

std::string error_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

}  // namespace mirobridge::test
