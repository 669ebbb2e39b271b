#pragma once

#include <string_view>

namespace mirobridge {

enum class Mode { sim, real, mixed };

constexpr std::string_view name(Mode mode) {
    return mode == Mode::sim ? "sim" : mode == Mode::real ? "real" : "mixed";
}

}  // namespace mirobridge
