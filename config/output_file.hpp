#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tools/os/file_descriptor.hpp"

// Every file that the program writes goes through here.
namespace mirobridge::config {

/// What an output holds. It replaces only a file of the same kind, or an empty one.
enum class FileKind {
    calibration,
    lens,
    csv,
    svg,
    image,
    video,
    recording,
    report,
    text,  ///< has no signature of its own, so the caller has read the old file, or has chosen the name itself
};

/// The file that an output to `path` makes or replaces, with symbolic links followed. Nothing for a stream: a device,
/// a FIFO, or an open descriptor such as /dev/stdout.
/// Throws an `Error` if that file is write-protected or of another kind.
std::optional<std::string> check_output(const std::string& path, FileKind kind);

/// By its mode, which does not bind root, or for this user.
bool is_write_protected(const std::string& path);

/// An output that takes the place of the old file in one step, on `commit`. Until then, and after any failure, the old
/// file is whole. A stream is written directly. Each method throws an `Error` that names the path and the cause.
class OutputFile {
public:
    OutputFile(std::string path, FileKind kind);
    ~OutputFile();

    void write(std::string_view bytes);
    /// Where a library that needs a file name writes. It has the extension of `path`.
    const std::string& draft_path() const { return draft_.empty() ? path_ : draft_; }
    /// A log may commit first and write afterwards, so that it can be read while it grows.
    void commit();

private:
    [[noreturn]] void fail() const;

    std::string path_;
    std::optional<std::string> target_;
    std::string draft_;  ///< empty for a stream, and once committed
    os::FileDescriptor file_;
};

/// Keeps other processes and threads from changing the files of a folder, from reading one to replacing it.
class FolderLock {
public:
    /// Waits for the lock of the folder that holds `file`.
    explicit FolderLock(const std::string& file);
    ~FolderLock();

private:
    os::FileDescriptor folder_;
};

}  // namespace mirobridge::config
