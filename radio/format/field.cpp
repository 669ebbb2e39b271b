#include "radio/format/field.hpp"

#include <algorithm>
#include <cmath>

namespace mirobridge::radio {
namespace {

double part_of(double value, Speed::Part part) {
    switch (part) {
        case Speed::Part::magnitude: return std::abs(value);
        case Speed::Part::forward_only: return std::max(value, 0.0);
        case Speed::Part::backward_only: return std::max(-value, 0.0);
        case Speed::Part::signed_value: break;
    }
    return value;
}

double rounded(double number, Speed::Rounding rounding, const Spelling& spelling) {
    if (spelling.kind == Spelling::Kind::floating) return number;
    const double steps_per_unit = std::pow(10.0, spelling.decimals);
    const double steps = number * steps_per_unit;
    // 0.29 * 100 is a hair under 29, and must not be cut to 28.
    const bool is_whole = std::abs(steps - std::round(steps)) < 1e-9;
    if (is_whole || rounding == Speed::Rounding::nearest) return std::round(steps) / steps_per_unit;
    return (rounding == Speed::Rounding::down ? std::floor(steps) : std::trunc(steps)) / steps_per_unit;
}

ByteView slice(ByteView frame, const ByteRange& range, std::size_t default_from, std::size_t default_to) {
    const auto size = std::ssize(frame);
    const auto index = [&](std::optional<int> given, std::size_t fallback) {
        if (!given) return fallback;
        return static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(*given < 0 ? size + *given : *given, 0, size));
    };
    const std::size_t from = index(range.from, default_from);
    return frame.subspan(from, std::max(from, index(range.to, default_to)) - from);
}

}  // namespace

double number_for(double value, const Speed& speed, const Spelling& spelling) {
    // Rounding comes before the offset, so that "toward zero" means toward standing still.
    const double whole_offset = std::floor(speed.offset);
    const double scaled = part_of(value, speed.part) * speed.scale;
    double from_rest = rounded(scaled + (speed.offset - whole_offset), speed.rounding, spelling);
    const auto number = [&] {
        return from_rest + whole_offset + (value < 0 && from_rest != 0 ? speed.backward_offset : 0.0);
    };
    // Counted, since a very large number is the same after a step.
    for (std::size_t steps = 0; steps < speed.avoid.size(); ++steps) {
        if (std::abs(from_rest) < 1 || std::ranges::count(speed.avoid, number()) == 0) break;
        from_rest -= std::copysign(1.0, from_rest);
    }
    return number();
}

double value_of(double number, const Speed& speed, const Spelling& spelling) {
    if (number == number_for(0, speed, spelling)) return 0;
    const double from_rest = number - speed.offset;
    if (speed.backward_offset > 0 && from_rest > speed.backward_offset) {
        return -(from_rest - speed.backward_offset) / speed.scale;
    }
    return (speed.part == Speed::Part::backward_only ? -from_rest : from_rest) / speed.scale;
}

double piece_of(double number, const Speed::Piece& piece, int bits) {
    return static_cast<double>((static_cast<std::int64_t>(number) >> piece.lowest_bit) &
                               ((std::int64_t{1} << bits) - 1));
}

double whole_from(double pieces, const Spelling& whole) {
    return whole.holds(pieces) ? pieces : pieces - std::ldexp(1.0, whole.bits);
}

double length_in(ByteView frame, std::size_t position, std::size_t bits, const Length& length) {
    const ByteView counted = slice(frame, length.range, (position + bits + 7) / 8, frame.size());
    return static_cast<double>(counted.size()) + length.offset;
}

double checksum_in(ByteView frame, std::size_t position, const Checksum& checksum) {
    const std::size_t own_byte = position / 8;
    const bool leads = checksum.range.from.value_or(0) >= static_cast<int>(own_byte);
    return checksum_of(slice(frame, checksum.range, 0, leads ? frame.size() : own_byte), checksum.rule);
}

}  // namespace mirobridge::radio
