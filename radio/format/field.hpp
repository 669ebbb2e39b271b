#pragma once

#include <cstddef>
#include <optional>
#include <variant>
#include <vector>

#include "radio/format/bytes.hpp"
#include "radio/format/checksum.hpp"
#include "radio/format/spelling.hpp"

namespace mirobridge::radio {

/// Which of a robot's two values: left and right wheel, or linear and angular speed. In a frame that carries a single
/// wheel, `this_wheel` is that one.
enum class WheelSlot { first, second, this_wheel };

struct Literal {
    Bytes bytes;
};

/// One of a robot's two values, or a part of it.
struct Speed {
    enum class Part { signed_value, magnitude, forward_only, backward_only };
    enum class Rounding { nearest, toward_zero, down };

    /// For a number whose bits are spread over several fields.
    struct Piece {
        Spelling whole;
        int lowest_bit{0};
    };

    WheelSlot slot{WheelSlot::first};
    Part part{Part::signed_value};
    double scale{1};
    double offset{0};
    double backward_offset{0};  ///< added to the magnitude of a negative value
    Rounding rounding{Rounding::nearest};
    std::vector<double> avoid;  ///< numbers that would pass for a header; the next slower one is written
    std::optional<Piece> piece;
};

/// A number that is not a speed.
struct Number {
    enum class Quantity { constant, id, sequence, robot_count, battery, lost_frames, ignored };

    Quantity quantity{Quantity::constant};
    double scale{1};
    double offset{0};
    double modulo{0};  ///< where a sequence starts again
};

/// What the two wheels do together.
enum class Motion { stop, forward, backward, turn_left, turn_right };
enum class Direction { stop, forward, backward };

/// A code, looked up in a table.
struct Choice {
    enum class Subject { team, id, wheel, direction, motion };
    struct Option {
        int meaning{0};  ///< a Team, an address, a WheelSlot, a Direction or a Motion
        double code{0};
        Bytes bytes;  ///< written in place of `code`, unless empty
    };

    Subject subject{Subject::team};
    WheelSlot slot{WheelSlot::first};  ///< whose direction
    std::vector<Option> options;
    Direction still_wheel{Direction::stop};  ///< motion: what one still wheel counts as; `stop` goes with the other
};

/// Bytes `from` up to but not including `to`, counted from 0, or from the frame's end if negative.
struct ByteRange {
    std::optional<int> from;
    std::optional<int> to;
};

/// By default, of everything after this field.
struct Length {
    ByteRange range;
    double offset{0};
};

/// By default, of everything before this field; or to the frame's end, if it would start no earlier than the field.
/// If the range includes the field, it counts as zeros.
struct Checksum {
    ByteRange range;
    ChecksumRule rule;
};

struct FrameField {
    std::variant<Literal, Speed, Number, Choice, Length, Checksum> content;
    Spelling spelling;
    std::optional<int> robot;  ///< in a frame with a fixed place for each robot, whose place this is
};

/// The number that `speed` writes for `value`, which is in the format's own units.
double number_for(double value, const Speed& speed, const Spelling& spelling);
/// The inverse of `number_for`. A plain magnitude comes back positive.
double value_of(double number, const Speed& speed, const Spelling& spelling);

/// The bits of the whole `number` that `piece` takes, in a field of `bits` bits.
double piece_of(double number, const Speed::Piece& piece, int bits);
/// The whole number, from the sum of its pieces, each at its place.
double whole_from(double pieces, const Spelling& whole);

/// The value of a Length or Checksum that occupies `bits` bits at bit `position` of `frame`.
double length_in(ByteView frame, std::size_t position, std::size_t bits, const Length& length);
double checksum_in(ByteView frame, std::size_t position, const Checksum& checksum);

}  // namespace mirobridge::radio
