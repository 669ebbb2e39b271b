#include "config/radio_spelling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "config/spelling.hpp"

namespace mirobridge::config {
namespace {

using Kind = radio::Spelling::Kind;

void check_length(const Value& value, std::size_t bytes) {
    constexpr std::size_t longest = 256;
    if (bytes > longest) value.fail(fmt::format("has {} bytes; give at most {} in one field", bytes, longest));
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
    if (!same_name(text.substr(0, prefix.size()), prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

[[noreturn]] void refuse_type(const Value& type) {
    type.fail(
        fmt::format("is \"{}\"; give a type such as uint8, int8, uint3, int16le, uint16be, float32le, decimal or hex",
                    type.as_text()));
}

radio::Spelling type_of(const Value& field) {
    const Value* type = field.find("as");
    return type != nullptr ? read_number_type(*type) : radio::Spelling{};
}

}  // namespace

radio::Spelling read_number_type(const Value& type) {
    std::string_view text = type.as_text();
    if (same_name(text, "decimal")) return {.kind = Kind::decimal, .bits = 0};
    if (same_name(text, "hex")) return {.kind = Kind::hex, .bits = 0};

    radio::Spelling spelling;
    if (take_prefix(text, "int")) {
        spelling.kind = Kind::signed_binary;
    } else if (take_prefix(text, "float")) {
        spelling.kind = Kind::floating;
    } else if (!take_prefix(text, "uint")) {
        refuse_type(type);
    }
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), spelling.bits);
    const std::string_view order(stop, text.data() + text.size());
    const bool has_a_size = spelling.kind == Kind::floating ? spelling.bits == 32 || spelling.bits == 64
                                                            : spelling.bits >= 1 && spelling.bits <= 64;
    spelling.little_endian = same_name(order, "le");
    if (error != std::errc{} || !has_a_size || !(order.empty() || spelling.little_endian || same_name(order, "be"))) {
        refuse_type(type);
    }
    // The wrong byte order turns a crawl into full speed, so it is never guessed.
    if (order.empty() && spelling.bits > 8) {
        type.fail(
            fmt::format("is \"{0}\", with no byte order; give {0}le for the low byte first, or {0}be for the high",
                        type.as_text()));
    }
    return spelling;
}

radio::Spelling read_spelling(const Value& field) {
    radio::Spelling spelling = type_of(field);
    if (const Value* width = field.find("width")) spelling.width = width->as_int({1, 20, "characters"});
    if (const Value* pad = field.find("pad")) spelling.space_padded = pad->as_choice({"zeros", "spaces"}) == 1;
    if (const Value* decimals = field.find("decimals")) spelling.decimals = decimals->as_int({0, 9});
    const Value* least = field.find("min_decimals");
    spelling.min_decimals = least != nullptr ? least->as_int({0, double(spelling.decimals)}) : spelling.decimals;
    if (const Value* plus = field.find("plus")) spelling.plus_sign = plus->as_bool();
    if (const Value* letters = field.find("case")) spelling.lower_case = letters->as_choice({"upper", "lower"}) == 1;
    return spelling;
}

std::vector<std::string> spelling_keys(const Value& field) {
    switch (type_of(field).kind) {
        case Kind::decimal: return {"as", "width", "pad", "decimals", "min_decimals", "plus"};
        case Kind::hex: return {"as", "width", "pad", "case"};
        default: return {"as"};
    }
}

radio::Bytes read_bytes(const Value& value) {
    const auto byte = [](const Value& item) { return static_cast<std::uint8_t>(item.as_int({0, 255})); };
    if (value.kind() != Value::Kind::list) return {byte(value)};
    if (value.as_list().empty()) value.fail("is empty; give bytes, such as [0xFF, 0x55]");
    check_length(value, value.as_list().size());
    radio::Bytes bytes(value.as_list().size());
    std::ranges::transform(value.as_list(), bytes.begin(), byte);
    return bytes;
}

radio::Bytes read_text_bytes(const Value& value) {
    const std::string& text = value.as_text();
    if (text.empty()) value.fail("is empty; give some text, or remove it");
    check_length(value, text.size());
    // Outside double quotes, YAML leaves a backslash as it is, and the robots would never see their line end.
    if (text.find("\\n") != std::string::npos || text.find("\\r") != std::string::npos) {
        value.fail(R"(has a backslash in place of a line end; put it in double quotes, as in "\n")");
    }
    return {text.begin(), text.end()};
}

}  // namespace mirobridge::config
