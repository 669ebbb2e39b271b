#pragma once

#include <cstddef>
#include <vector>

#include "radio/format/bytes.hpp"

namespace mirobridge::radio {

/// What happens to a finished frame on its way to the wire. By default, nothing.
struct Escaping {
    struct Replacement {
        std::uint8_t byte{0};
        Bytes with;
    };

    std::vector<Replacement> replacements;
    std::size_t except_first{0};  ///< leading bytes that are never replaced
    bool cobs{false};             ///< consistent overhead byte stuffing, in place of replacements
    Bytes before;                 ///< delimiters, written as they are
    Bytes after;
};

Escaping xbee_escaping();  ///< API mode 2
Escaping slip_escaping();
Escaping cobs_escaping();

/// The frame as it goes on the wire, delimiters included.
Bytes escape(ByteView frame, const Escaping& escaping);

/// Undoes `escape` for as much as is there of what follows the opening delimiter. It forgives anything, so a reader
/// checks a frame by escaping it again.
Bytes unescape(ByteView wire, const Escaping& escaping);

}  // namespace mirobridge::radio
