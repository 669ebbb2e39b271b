#pragma once

#include <string>
#include <string_view>

namespace mirobridge::config {

/// A file's text as UTF-8, with its byte order mark if it has one. It was saved as that, or as UTF-16 in either byte
/// order. Throws an `Error` that starts with `name` if its UTF-16 is not valid.
std::string as_utf8(std::string_view bytes, const std::string& name);

/// UTF-8 `text` in the encoding that `original` has.
std::string encoded_like(std::string_view original, std::string_view text, const std::string& name);

}  // namespace mirobridge::config
