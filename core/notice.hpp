#pragma once

#include <string>

namespace mirobridge {

/// Something that the user should be told.
struct Notice {
    enum class Level { news, warning, fault };

    Level level = Level::news;
    std::string text;
};

}  // namespace mirobridge
