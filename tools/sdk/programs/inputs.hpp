#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace mirobridge::programs {

/// The files that a program is made from, each as it was when it was read. The cache and the reloader both ask it.
class Inputs {
public:
    /// Notes `file` as it is now, unless it is noted already. Call it before reading the file.
    void note(const std::filesystem::path& file);
    /// The same for a file that was read at some moment since `start`. One that was saved since counts as changed.
    void note_read_since(const std::filesystem::path& file, std::filesystem::file_time_type start);
    void add(const Inputs& more);
    /// Forgets that file, or all in that folder.
    void forget(const std::filesystem::path& path);

    bool have_changed() const;
    /// The same files, as they are now.
    Inputs renewed() const;

    std::string to_text() const;
    static Inputs from_text(const std::string& text);

private:
    std::map<std::string, std::string> stamps_;
};

}  // namespace mirobridge::programs
