#pragma once

#include <array>
#include <string_view>

namespace mirobridge::runtime {

enum class Mode { sim, real, mixed };

inline constexpr std::array all_modes{Mode::sim, Mode::real, Mode::mixed};

constexpr std::string_view name(Mode mode) {
    return mode == Mode::sim ? "sim" : mode == Mode::real ? "real" : "mixed";
}

}  // namespace mirobridge::runtime
