#pragma once

#include <string>

namespace mirobridge::twin {

/// A new folder among the system's temporary files, which is removed with all that it holds.
class TemporaryFolder {
public:
    /// `purpose` becomes part of its name. Throws an `Error` if it cannot be made.
    explicit TemporaryFolder(const std::string& purpose);
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const std::string& path() const { return path_; }

private:
    std::string path_;
};

}  // namespace mirobridge::twin
