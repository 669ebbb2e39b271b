#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"

namespace mirobridge::fuzz {

// Each fuzzer defines these two.

/// Sound inputs to start from. They are made anew at each start, so they never go stale.
std::vector<std::string> seeds();
/// A crash, a sanitizer's report, a failed `require` and any exception that gets out are findings.
void try_input(std::string_view input);

void require(bool holds, std::string_view property);

/// Whether `read` got through. It may refuse only with our own `Error`, and only with something to say.
template <typename Read>
bool accepts(Read read) {
    try {
        read();
        return true;
    } catch (const Error& error) {
        require(*error.what() != '\0', "a refusal has a message");
        return false;
    }
}

/// Removes and returns what comes before the first `separator`, or else all.
std::string_view take_until(std::string_view& text, std::string_view separator);

/// The path of a file in memory that holds `bytes` until the next call.
std::string as_file(std::string_view bytes);

/// The bytes of a file of the repository.
std::string source_file(std::string_view name);

}  // namespace mirobridge::fuzz
