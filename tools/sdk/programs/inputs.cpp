#include "tools/sdk/programs/inputs.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <sstream>

namespace mirobridge::programs {
namespace {

std::string stamp_of(const std::string& file) {
    struct stat status {};
    if (::stat(file.c_str(), &status) != 0) return "missing";
    return fmt::format("{} bytes at {}.{:09}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

}  // namespace

void Inputs::note(const std::filesystem::path& file) {
    const std::string path = std::filesystem::absolute(file);
    stamps_.try_emplace(path, stamp_of(path));
}

void Inputs::note_read_since(const std::filesystem::path& file, std::filesystem::file_time_type start) {
    std::error_code missing;
    const auto saved = std::filesystem::last_write_time(file, missing);
    // A time in the future is only a wrong clock, and would never stop counting as a change.
    if (!missing && saved > start && saved <= std::filesystem::file_time_type::clock::now()) {
        stamps_.try_emplace(std::filesystem::absolute(file), "changing");
    }
    note(file);
}

void Inputs::add(const Inputs& more) {
    stamps_.insert(more.stamps_.begin(), more.stamps_.end());
}

void Inputs::forget(const std::filesystem::path& path) {
    std::erase_if(stamps_, [&](const auto& entry) { return (entry.first + '/').starts_with(path.string() + '/'); });
}

bool Inputs::have_changed() const {
    return std::ranges::any_of(stamps_, [](const auto& entry) { return stamp_of(entry.first) != entry.second; });
}

Inputs Inputs::renewed() const {
    Inputs now;
    for (const auto& entry : stamps_) now.note(entry.first);
    return now;
}

std::string Inputs::to_text() const {
    std::string text;
    for (const auto& [path, stamp] : stamps_) text += path + '\0' + stamp + '\0';
    return text;
}

Inputs Inputs::from_text(const std::string& text) {
    Inputs inputs;
    std::istringstream stream(text);
    for (std::string path; std::getline(stream, path, '\0');) std::getline(stream, inputs.stamps_[path], '\0');
    return inputs;
}

}  // namespace mirobridge::programs
