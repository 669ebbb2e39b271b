#include "radio/format/frame_match.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace mirobridge::radio {
namespace {

using Outcome = FrameMatch::Outcome;

constexpr std::size_t longest_number = 32;   ///< characters
constexpr std::size_t longest_frame = 2048;  ///< bytes; a reader waits no longer for a delimiter

std::optional<double> speed_from(double number, const Speed& speed, const FrameField& field, const Format& format) {
    if (speed.piece) return std::ldexp(number, speed.piece->lowest_bit);
    const double value = value_of(number, speed, field.spelling);
    const double limit = speed.slot == WheelSlot::second ? format.limit[1] : format.limit[0];
    const double rounding = field.spelling.step() / std::abs(speed.scale) / 2 + limit * 1e-6;
    const bool wrong_sign =
        speed.part != Speed::Part::signed_value && (number - speed.offset) / speed.scale < -rounding;
    return std::abs(value) <= limit + rounding && !wrong_sign ? std::optional{value} : std::nullopt;
}

std::optional<double> quantity_from(double number, const Number& field) {
    if (field.quantity == Number::Quantity::ignored) return 0;
    const double quantity = (number - field.offset) / field.scale;
    const bool valid = field.quantity == Number::Quantity::constant
                           ? static_cast<float>(number) == static_cast<float>(field.offset)
                           : quantity >= 0 && quantity < 0x1p32;
    return valid ? std::optional{quantity} : std::nullopt;
}

/// What `number` means in `field`, or nothing if the field cannot hold it.
std::optional<double> meaning_of(double number, const FrameField& field, const Format& format) {
    if (const auto* speed = std::get_if<Speed>(&field.content)) return speed_from(number, *speed, field, format);
    if (const auto* quantity = std::get_if<Number>(&field.content)) return quantity_from(number, *quantity);
    if (const auto* choice = std::get_if<Choice>(&field.content)) {
        const auto option = std::ranges::find(choice->options, number, &Choice::Option::code);
        return option == choice->options.end() ? std::nullopt : std::optional<double>{option->meaning};
    }
    return number;
}

/// Reads fields in order, and backs up where text could have been read another way.
class FrameReader {
public:
    FrameReader(ByteView frame, bool ended, const Format& format) : frame_(frame), ended_(ended), format_(format) {}

    FrameMatch read(const Layout& layout) && {
        const std::size_t most_repeats = layout.each.empty() ? 1 : max_robots_in_frame;
        for (repeats_ = 1; repeats_ <= most_repeats; ++repeats_) {
            steps_ = steps_of(layout, repeats_);
            tries_left_ = 4 * steps_.size() + 256;
            if (read_from(0)) {
                return {Outcome::yes, (tokens_.back().position + tokens_.back().bits) / 8, std::move(tokens_)};
            }
            if (most_tokens_ < steps_.size() - layout.tail.size()) {
                break;  // A frame with more robots would fail at the same field.
            }
        }
        return {ran_out_ && !ended_ ? Outcome::not_yet : Outcome::no, 0, {}};
    }

private:
    bool read_from(std::size_t position) {
        most_tokens_ = std::max(most_tokens_, tokens_.size());
        if (tokens_.size() == steps_.size()) return adds_up(position / 8);
        const FrameField& field = *steps_[tokens_.size()].field;
        if (const auto* literal = std::get_if<Literal>(&field.content)) return read_bytes(position, literal->bytes, 0);
        if (const auto* choice = std::get_if<Choice>(&field.content);
            choice != nullptr && !choice->options.front().bytes.empty()) {
            return std::ranges::any_of(choice->options, [&](const Choice::Option& option) {
                return read_bytes(position, option.bytes, option.meaning);
            });
        }
        return field.spelling.is_text() ? read_digits(position, field) : read_bits(position, field);
    }

    bool read_bytes(std::size_t position, ByteView expected, double value) {
        const ByteView rest = frame_.subspan(position / 8);
        const std::size_t common = std::min(rest.size(), expected.size());
        return std::ranges::equal(rest.first(common), expected.first(common)) && has(position, 8 * expected.size()) &&
               accept(position, 8 * expected.size(), value);
    }

    bool read_bits(std::size_t position, const FrameField& field) {
        const auto bits = static_cast<std::size_t>(field.spelling.bits);
        return has(position, bits) &&
               accept(position, bits, meaning_of(read_binary(frame_, position, field.spelling), field, format_));
    }

    bool read_digits(std::size_t position, const FrameField& field) {
        const Spelling& spelling = field.spelling;
        const auto width = static_cast<std::size_t>(spelling.width);
        const std::size_t most = spelling.fixed_width ? width : longest_number;
        std::string text;
        bool cut_short = false;
        while (text.size() < most) {
            cut_short = !has(position + 8 * text.size(), 8);
            if (cut_short || !can_contain(spelling, static_cast<char>(frame_[position / 8 + text.size()]))) break;
            text += static_cast<char>(frame_[position / 8 + text.size()]);
        }
        // Nothing follows the last field to show where it ends, so it takes every digit and waits for the next.
        const bool is_last = tokens_.size() + 1 == steps_.size();
        if (is_last && cut_short && !ended_) return false;
        const std::size_t least = std::max({width, is_last ? text.size() : 0, std::size_t{1}});
        for (; text.size() >= least; text.pop_back()) {
            const auto number = read_text(text, spelling);
            if (number && accept(position, 8 * text.size(), meaning_of(*number, field, format_))) return true;
        }
        return false;
    }

    bool accept(std::size_t position, std::size_t bits, std::optional<double> value) {
        if (!value || tries_left_ == 0) return false;
        --tries_left_;
        tokens_.push_back({steps_[tokens_.size()], position, bits, *value});
        if (read_from(position + bits)) return true;
        tokens_.pop_back();
        return false;
    }

    bool has(std::size_t position, std::size_t bits) {
        const bool there = position + bits <= 8 * frame_.size();
        ran_out_ = ran_out_ || !there;
        return there;
    }

    [[nodiscard]] bool adds_up(std::size_t size) const {
        // Checksums were filled in first to last, over zeros. Going backward and clearing each retraces that.
        Bytes frame(frame_.first(size).begin(), frame_.first(size).end());
        return std::all_of(tokens_.rbegin(), tokens_.rend(), [&](const Token& token) {
            const FrameField& field = *token.step.field;
            if (const auto* length = std::get_if<Length>(&field.content)) {
                return token.value == length_in(frame, token.position, token.bits, *length);
            }
            if (const auto* checksum = std::get_if<Checksum>(&field.content)) {
                clear(frame, token);
                return token.value == checksum_in(frame, token.position, *checksum);
            }
            const auto* number = std::get_if<Number>(&field.content);
            return number == nullptr || number->quantity != Number::Quantity::robot_count ||
                   token.value == static_cast<double>(repeats_);
        });
    }

    static void clear(Bytes& frame, const Token& token) {
        for (std::size_t bit = token.position; bit < token.position + token.bits; ++bit) {
            const std::size_t shift = token.step.field->spelling.little_endian ? bit % 8 : 7 - bit % 8;
            frame[bit / 8] &= static_cast<std::uint8_t>(~(1U << shift));
        }
    }

    ByteView frame_;
    bool ended_;
    const Format& format_;
    std::size_t repeats_{1};
    std::vector<Step> steps_;
    std::vector<Token> tokens_;
    std::size_t most_tokens_{0};
    std::size_t tries_left_{0};  ///< each field that reads in two ways would double the work on a damaged frame
    bool ran_out_{false};
};

Outcome starts_with(ByteView wire, bool ended, ByteView expected) {
    const std::size_t common = std::min(wire.size(), expected.size());
    if (!std::ranges::equal(wire.first(common), expected.first(common))) return Outcome::no;
    if (common < expected.size()) return ended ? Outcome::no : Outcome::not_yet;
    return Outcome::yes;
}

/// The first closing delimiter that is not part of an escape.
std::optional<std::size_t> end_of_body(ByteView body, const Escaping& escaping) {
    for (std::size_t at = 0; !escaping.after.empty() && at < body.size(); ++at) {
        const auto here = [&](const Bytes& bytes) {
            return starts_with(body.subspan(at), true, bytes) == Outcome::yes;
        };
        const auto escaped = std::ranges::find_if(escaping.replacements, here, &Escaping::Replacement::with);
        if (escaped != escaping.replacements.end()) {
            at += escaped->with.size() - 1;
        } else if (here(escaping.after)) {
            return at;
        }
    }
    return std::nullopt;
}

}  // namespace

FrameMatch match_frame(ByteView wire, bool ended, const Layout& layout, const Format& format) {
    const Escaping& escaping = format.escaping;
    if (wire.size() > longest_frame) {
        wire = wire.first(longest_frame);
        ended = true;
    }
    if (escaping.replacements.empty() && escaping.before.empty() && escaping.after.empty()) {
        return FrameReader(wire, ended, format).read(layout);
    }
    if (const Outcome opening = starts_with(wire, ended, escaping.before); opening != Outcome::yes) {
        return {opening, 0, {}};
    }
    const ByteView body = wire.subspan(escaping.before.size());
    const auto end = end_of_body(body, escaping);
    const Bytes frame = unescape(body.first(end.value_or(body.size())), escaping);
    FrameMatch match = FrameReader(frame, ended || end, format).read(layout);
    if (match.outcome == Outcome::yes) {
        const Bytes expected = escape(ByteView{frame}.first(match.size), escaping);
        match.outcome = starts_with(wire, ended, expected);
        match.size = expected.size();
    }
    return match;
}

}  // namespace mirobridge::radio
