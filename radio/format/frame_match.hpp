#pragma once

#include <cstddef>
#include <vector>

#include "radio/format/format.hpp"

namespace mirobridge::radio {

/// One field as it was found in a frame.
struct Token {
    Step step;
    std::size_t position{0};  ///< in bits
    std::size_t bits{0};
    double value{0};  ///< in the format's own units; for a Choice, the option's meaning; for a piece, its bits
};

struct FrameMatch {
    enum class Outcome { no, not_yet, yes };

    Outcome outcome{Outcome::no};
    std::size_t size{0};  ///< bytes of the wire
    std::vector<Token> tokens;
};

/// Whether `wire` starts with a valid frame of `layout`. `ended` says that no more bytes will follow.
FrameMatch match_frame(ByteView wire, bool ended, const Layout& layout, const Format& format);

}  // namespace mirobridge::radio
