#include "config/output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <random>

#include "config/spelling.hpp"
#include "core/error.hpp"

namespace mirobridge::config {
namespace {

namespace fs = std::filesystem;

constexpr std::array file_kind_names{"a calibration", "a lens file", "a CSV file", "an SVG drawing", "an image",
                                     "a video",       "a recording", "a report",   "a text file"};

struct FileSignature {
    FileKind kind;
    std::string_view bytes;
    std::size_t offset = 0;
};

constexpr std::array<FileSignature, 10> file_signatures{{
    {FileKind::calibration, "# Measured by `mirobridge calibrate`"},
    {FileKind::recording, "\x89MCAP"},
    {FileKind::image, "\x89PNG"},
    {FileKind::image, "\xFF\xD8\xFF"},
    {FileKind::video, "ftyp", 4},
    {FileKind::video, "AVI ", 8},
    {FileKind::video, "\x1A\x45\xDF\xA3"},
    {FileKind::svg, "<svg"},
    {FileKind::csv, "time,"},
    {FileKind::report, "<!doctype html><html lang='en' class='mirobridge'>"},
}};

constexpr std::array<std::pair<FileKind, std::string_view>, 10> file_extensions{{
    {FileKind::recording, ".mcap"},
    {FileKind::image, ".png"},
    {FileKind::image, ".jpg"},
    {FileKind::image, ".jpeg"},
    {FileKind::video, ".mp4"},
    {FileKind::video, ".mov"},
    {FileKind::video, ".avi"},
    {FileKind::video, ".mkv"},
    {FileKind::svg, ".svg"},
    {FileKind::csv, ".csv"},
}};

/// By its first bytes. A damaged file, or another program's CSV, is known by its extension.
FileKind kind_of_file(const fs::path& path) {
    std::string head(4096, '\0');
    std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head));
    for (const auto& [kind, bytes, offset] : file_signatures) {
        if (head.compare(offset, bytes.size(), bytes) == 0) return kind;
    }
    for (const auto& [kind, extension] : file_extensions) {
        if (same_name(path.extension().string(), extension)) return kind;
    }
    const auto has = [&](const char* key) { return head.find(key) != std::string::npos; };
    return has("camera_matrix:") || has("cameraMatrix:") || has("distortion_model:") ? FileKind::lens : FileKind::text;
}

bool names_a_descriptor(const fs::path& path) {
    std::error_code missing;
    return fs::equivalent(path.parent_path(), "/proc/self/fd", missing) && fs::is_symlink(path, missing);
}

/// Unlike `canonical`, it also follows a link to a file that is not there yet, and stops at an open descriptor.
fs::path end_of_links(fs::path path) {
    constexpr int most_links = 40;
    std::error_code missing;
    for (int link = 0; link < most_links && fs::is_symlink(path, missing) && !names_a_descriptor(path); ++link)
        path = path.parent_path() / fs::read_symlink(path);
    return path;
}

}  // namespace

bool is_write_protected(const std::string& path) {
    struct stat status {};
    return ::stat(path.c_str(), &status) == 0 &&
           ((status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0 || ::access(path.c_str(), W_OK) != 0);
}

std::optional<std::string> check_output(const std::string& path, FileKind kind) {
    const fs::path target = end_of_links(path);
    std::error_code error;
    const fs::file_status status = fs::status(target, error);
    if (names_a_descriptor(target) || fs::is_character_file(status) || fs::is_fifo(status)) return std::nullopt;
    if (!fs::status_known(status)) throw Error(fmt::format("{}: cannot write it ({})", path, error.message()));
    if (fs::exists(status) && !fs::is_regular_file(status))
        throw Error(path + ": not a plain file, so it is not replaced; give another path");

    FileKind found = fs::exists(status) && fs::file_size(target) > 0 ? kind_of_file(target) : kind;
    // The lab would read whatever has this name.
    if (path.ends_with(".calibration.yaml") || target.string().ends_with(".calibration.yaml"))
        found = FileKind::calibration;
    if (found != kind) {
        const auto words = [](FileKind one) { return file_kind_names.at(static_cast<std::size_t>(one)); };
        throw Error(fmt::format("{}: {} would take the place of {}, so nothing is written; give another name", path,
                                words(kind), found == FileKind::text ? "another kind of file" : words(found)));
    }
    if (is_write_protected(target))
        throw Error(path + ": it is write-protected, and is left as it is; to change it, make it writable first");
    return target;
}

OutputFile::OutputFile(std::string path, FileKind kind) : path_(std::move(path)), target_(check_output(path_, kind)) {
    if (target_) {
        draft_ = fs::path(*target_).replace_filename(
            fmt::format(".mirobridge-{:08x}{}", std::random_device()(), fs::path(path_).extension().string()));
        file_ = os::FileDescriptor(::open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    } else if (const fs::path stream = end_of_links(path_); names_a_descriptor(stream)) {
        // Opened anew, a redirected standard output would lose its position, and a socket would not open.
        file_ = os::FileDescriptor(::fcntl(std::stoi(stream.filename()), F_DUPFD_CLOEXEC, 0));
    } else {
        file_ = os::FileDescriptor(::open(path_.c_str(), O_WRONLY | O_NOCTTY | O_CLOEXEC));
    }
    if (!file_.is_open()) fail();
}

OutputFile::~OutputFile() {
    if (!draft_.empty()) ::unlink(draft_.c_str());
}

void OutputFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(file_.number(), bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) fail();
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
}

void OutputFile::commit() {
    if (draft_.empty() || !target_) return;
    if (struct stat old{}; ::stat(target_->c_str(), &old) == 0) {
        // Only root may give a file away. Others can still keep its group.
        [[maybe_unused]] const int refused =
            ::fchown(file_.number(), ::geteuid() == 0 ? old.st_uid : ::geteuid(), old.st_gid);
        if (::fchmod(file_.number(), old.st_mode & ACCESSPERMS) != 0) fail();
    }
    if (::fsync(file_.number()) != 0 || ::rename(draft_.c_str(), target_->c_str()) != 0) fail();
    draft_.clear();
}

void OutputFile::fail() const {
    const char* cause = std::strerror(errno);
    throw Error(fmt::format("{}: cannot write it ({}){}", path_, cause, draft_.empty() ? "" : "; nothing was changed"));
}

FolderLock::FolderLock(const std::string& file)
    : folder_(::open(fs::absolute(end_of_links(file)).parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    if (folder_.is_open() && TEMP_FAILURE_RETRY(::flock(folder_.number(), LOCK_EX)) == 0) return;
    throw Error(fmt::format("{}: cannot write it ({}); nothing was changed", file, std::strerror(errno)));
}

FolderLock::~FolderLock() {
    // Closing alone would leave the lock with a child that was forked meanwhile.
    ::flock(folder_.number(), LOCK_UN);
}

}  // namespace mirobridge::config
