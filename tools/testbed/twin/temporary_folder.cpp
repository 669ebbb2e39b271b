#include "tools/testbed/twin/temporary_folder.hpp"

#include <cstdlib>
#include <filesystem>

#include "core/error.hpp"

namespace mirobridge::twin {

TemporaryFolder::TemporaryFolder(const std::string& purpose) {
    std::error_code error;
    path_ = std::filesystem::temp_directory_path(error) / ("mirobridge-" + purpose + "-XXXXXX");
    if (error || ::mkdtemp(path_.data()) == nullptr)
        throw Error("cannot make a temporary folder; set TMPDIR to one that you can write");
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

}  // namespace mirobridge::twin
