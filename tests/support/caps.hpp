#pragma once

#include <functional>
#include <string>

namespace mirobridge::test {

/// As `error_of`, in a child process that may take 200 MB more memory and 10 s of processor time. If it passes either,
/// the result says how it ended. Waiting for a busy processor counts for nothing.
std::string error_under_caps(const std::function<void()>& action);

}  // namespace mirobridge::test
