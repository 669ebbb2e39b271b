#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "radio/format/bytes.hpp"

namespace mirobridge::radio {

/// How a number is written into a frame.
struct Spelling {
    enum class Kind { unsigned_binary, signed_binary, floating, decimal, hex };

    Kind kind{Kind::unsigned_binary};
    int bits{8};                ///< binary: 1 to 64; 0 for text
    bool little_endian{false};  ///< binary: the least significant bit and byte come first
    int width{0};               ///< text: padded to this many characters, the sign included
    bool fixed_width{false};    ///< text: no value of the field is longer than `width`
    int decimals{0};            ///< decimal: digits after the point
    int min_decimals{0};        ///< decimal: trailing zeros are dropped down to this many digits
    bool plus_sign{false};      ///< decimal: "+5" rather than "5"
    bool space_padded{false};   ///< text: "  5" rather than "005"
    bool lower_case{false};     ///< hex: "ff" rather than "FF"

    [[nodiscard]] bool is_text() const { return kind == Kind::decimal || kind == Kind::hex; }

    /// The difference between neighbouring numbers; 0 for floating point.
    [[nodiscard]] double step() const;

    [[nodiscard]] bool holds(double number) const;
};

/// Sets the bits of a binary number at bit `position`, where `frame` has zeros or has not grown to yet.
void write_binary(Bytes& frame, std::size_t position, const Spelling& spelling, double number);
double read_binary(ByteView frame, std::size_t position, const Spelling& spelling);

std::string write_text(const Spelling& spelling, double number);
/// Nothing unless all of `text` is one number.
std::optional<double> read_text(std::string_view text, const Spelling& spelling);
/// Whether `character` can be part of a number with this spelling.
bool can_contain(const Spelling& spelling, char character);

}  // namespace mirobridge::radio
