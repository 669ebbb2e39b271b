#pragma once

#include <string_view>

namespace mirobridge {

/// A file built into the program by `mirobridge_embed`.
struct EmbeddedFile {
    std::string_view path;
    std::string_view content;
};

}  // namespace mirobridge
