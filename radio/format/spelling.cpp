#include "radio/format/spelling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <charconv>
#include <cmath>
#include <limits>

namespace mirobridge::radio {
namespace {

using Kind = Spelling::Kind;

struct BitPlace {
    std::size_t byte;
    unsigned shift;
};

/// Where bit `bit` of a number goes, counting from its least significant.
BitPlace place_of(int bit, std::size_t position, const Spelling& spelling) {
    const auto at = position + static_cast<std::size_t>(spelling.little_endian ? bit : spelling.bits - 1 - bit);
    const auto within_byte = static_cast<unsigned>(at % 8);
    return {at / 8, spelling.little_endian ? within_byte : 7 - within_byte};
}

std::uint64_t bit_pattern(const Spelling& spelling, double number) {
    switch (spelling.kind) {
        case Kind::floating:
            return spelling.bits == 32 ? std::bit_cast<std::uint32_t>(static_cast<float>(number))
                                       : std::bit_cast<std::uint64_t>(number);
        case Kind::signed_binary: return static_cast<std::uint64_t>(static_cast<std::int64_t>(number));
        default: return static_cast<std::uint64_t>(number);
    }
}

std::string digits_of(const Spelling& spelling, double magnitude) {
    if (spelling.kind == Kind::hex) {
        const auto whole = static_cast<std::uint64_t>(magnitude);
        return spelling.lower_case ? fmt::format("{:x}", whole) : fmt::format("{:X}", whole);
    }
    std::string digits = fmt::format("{:.{}f}", magnitude, spelling.decimals);
    for (int left = spelling.decimals; left > spelling.min_decimals && digits.back() == '0'; --left) digits.pop_back();
    if (digits.back() == '.') digits.pop_back();
    return digits;
}

}  // namespace

double Spelling::step() const {
    return kind == Kind::floating ? 0.0 : std::pow(10.0, -decimals);
}

bool Spelling::holds(double number) const {
    switch (kind) {
        case Kind::unsigned_binary: return number >= 0 && number < std::ldexp(1.0, bits);
        case Kind::signed_binary: return number >= -std::ldexp(1.0, bits - 1) && number < std::ldexp(1.0, bits - 1);
        case Kind::floating: return std::abs(number) <= std::numeric_limits<float>::max();
        case Kind::hex: return number >= 0 && number < std::ldexp(1.0, 64);
        case Kind::decimal: return std::abs(number) < 1e15;
    }
    return false;
}

void write_binary(Bytes& frame, std::size_t position, const Spelling& spelling, double number) {
    frame.resize(std::max(frame.size(), (position + static_cast<std::size_t>(spelling.bits) + 7) / 8));
    const std::uint64_t pattern = bit_pattern(spelling, number);
    for (int bit = 0; bit < spelling.bits; ++bit) {
        const auto [byte, shift] = place_of(bit, position, spelling);
        frame[byte] |= static_cast<std::uint8_t>(((pattern >> bit) & 1U) << shift);
    }
}

double read_binary(ByteView frame, std::size_t position, const Spelling& spelling) {
    std::uint64_t pattern = 0;
    for (int bit = 0; bit < spelling.bits; ++bit) {
        const auto [byte, shift] = place_of(bit, position, spelling);
        pattern |= ((std::uint64_t{frame[byte]} >> shift) & 1U) << bit;
    }
    if (spelling.kind == Kind::floating) {
        return spelling.bits == 32 ? static_cast<double>(std::bit_cast<float>(static_cast<std::uint32_t>(pattern)))
                                   : std::bit_cast<double>(pattern);
    }
    if (spelling.kind == Kind::signed_binary) {
        const int unused = (64 - spelling.bits) % 64;
        return static_cast<double>(static_cast<std::int64_t>(pattern << unused) >> unused);
    }
    return static_cast<double>(pattern);
}

std::string write_text(const Spelling& spelling, double number) {
    const std::string digits = digits_of(spelling, std::abs(number));
    const std::string_view positive = spelling.plus_sign ? "+" : "";
    const std::string sign{number < 0 ? "-" : positive};
    const std::size_t length = sign.size() + digits.size();
    const std::size_t padding = std::max(length, static_cast<std::size_t>(spelling.width)) - length;
    return spelling.space_padded ? std::string(padding, ' ') + sign + digits
                                 : sign + std::string(padding, '0') + digits;
}

std::optional<double> read_text(std::string_view text, const Spelling& spelling) {
    if (!std::ranges::all_of(text, [&](char character) { return can_contain(spelling, character); })) {
        return std::nullopt;
    }
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    if (text.starts_with('+')) text.remove_prefix(1);
    const char* const end = text.data() + text.size();
    const auto notation = spelling.kind == Kind::hex ? std::chars_format::hex : std::chars_format::fixed;
    double number = 0;
    const auto [stop, error] = std::from_chars(text.data(), end, number, notation);
    return error == std::errc{} && stop == end ? std::optional{number} : std::nullopt;
}

bool can_contain(const Spelling& spelling, char character) {
    if (character == ' ') return spelling.space_padded;
    if (spelling.kind == Kind::hex) return std::isxdigit(static_cast<unsigned char>(character)) != 0;
    return (character >= '0' && character <= '9') || character == '-' || (character == '+' && spelling.plus_sign) ||
           (character == '.' && spelling.decimals > 0);
}

}  // namespace mirobridge::radio
