#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace mirobridge::test {

/// A temporary folder that is removed with all that it holds.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    std::string path(std::string_view name = {}) const;
    /// Writes a file and returns its path.
    std::string write(std::string_view name, std::string_view content) const;
    std::string read(std::string_view name) const;

private:
    std::string folder_;
};

/// A path inside the repository.
std::string source_path(std::string_view name);

/// A path inside the reference material beside the repository, or empty where that is absent.
std::string shared_path(std::string_view name);

/// The message of the `Error` that `action` throws, or "no error".
std::string error_of(const std::function<void()>& action);

}  // namespace mirobridge::test

/// For GoogleTest.
#define EXPECT_CONTAINS(text, part) EXPECT_PRED_FORMAT2(::testing::IsSubstring, std::string(part), std::string(text))
