#include "config/value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <climits>
#include <cmath>
#include <cstdlib>
#include <optional>

#include "config/spelling.hpp"
#include "core/error.hpp"

namespace mirobridge::config {
namespace {

std::optional<double> parse_number(std::string_view text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    if (hexadecimal) text.remove_prefix(2);
    double number = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] =
        std::from_chars(text.data(), end, number, hexadecimal ? std::chars_format::hex : std::chars_format::general);
    if (error != std::errc{} || stop != end || !std::isfinite(number) || text.starts_with('-')) return std::nullopt;
    return negative ? -number : number;
}

std::string wanted(std::string_view noun, Range range) {
    std::string text = fmt::format("give {}", noun);
    if (range.least > INT_MIN && range.most < INT_MAX) {
        text += fmt::format(" from {} to {}", range.least, range.most);
    } else if (range.least > INT_MIN) {
        text += fmt::format(" of at least {}", range.least);
    }
    return range.unit.empty() ? text : fmt::format("{}, in {}", text, range.unit);
}

}  // namespace

Value::Value(double number) : Value(fmt::format("{:.9g}", number)) {}

Value Value::list(std::vector<Value> items) {
    Value value;
    value.kind_ = Kind::list;
    value.children_ = std::move(items);
    return value;
}

Value Value::map(std::initializer_list<std::pair<std::string, Value>> entries) {
    Value value;
    value.kind_ = Kind::map;
    for (const auto& [key, child] : entries) value.set(key, child);
    return value;
}

const std::string& Value::as_text() const {
    if (kind_ != Kind::scalar) refuse("give a single value");
    return text_;
}

double Value::as_number(Range range) const {
    const auto number = parse_number(text_);
    if (number && *number >= range.least && *number <= range.most) return *number;
    std::string pointed = text_;
    std::replace(pointed.begin(), pointed.end(), ',', '.');
    if (!number && parse_number(pointed)) refuse(fmt::format("write decimals with a point, as in {}", pointed));
    refuse(wanted("a number", range));
}

int Value::as_int(Range range) const {
    const auto number = parse_number(text_);
    if (!number || *number != std::floor(*number) || *number < std::max<double>(range.least, INT_MIN) ||
        *number > std::min<double>(range.most, INT_MAX)) {
        refuse(wanted("a whole number", range));
    }
    return static_cast<int>(*number);
}

bool Value::as_bool() const {
    for (const char* yes : {"true", "yes", "on"}) {
        if (same_name(text_, yes)) return true;
    }
    for (const char* no : {"false", "no", "off"}) {
        if (same_name(text_, no)) return false;
    }
    refuse("give true or false");
}

std::string Value::as_path() const {
    const std::string& text = as_text();
    if (const char* home = std::getenv("HOME"); home != nullptr && text.starts_with("~/")) return home + text.substr(1);
    return origin_.folder.empty() || text.empty() || text.starts_with('/') ? text : origin_.folder + "/" + text;
}

std::size_t Value::as_choice(const std::vector<std::string>& names) const {
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (same_name(text_, names[i])) return i;
    }
    refuse(spelling_advice(text_, names));
}

const std::vector<Value>& Value::as_list() const {
    if (kind_ != Kind::list && kind_ != Kind::nothing) refuse("give a list, such as [1, 2]");
    return children_;
}

std::vector<double> Value::as_numbers(std::size_t count, Range range) const {
    if (kind_ != Kind::list || children_.size() != count) {
        // [0,5, 0,2] is four whole numbers.
        const auto is_whole = [](const Value& item) { return item.text_.find('.') == std::string::npos; };
        const bool may_be_split = children_.size() > count && std::ranges::count_if(children_, is_whole) >= 2;
        refuse(
            fmt::format("give a list of {} numbers{}", count, may_be_split ? ", and write decimals with a point" : ""));
    }
    std::vector<double> numbers;
    numbers.reserve(count);
    for (const Value& item : children_) numbers.push_back(item.as_number(range));
    return numbers;
}

const std::vector<Value>& Value::as_map() const {
    if (kind_ != Kind::map && kind_ != Kind::nothing) refuse("give indented `key: value` lines under it");
    return children_;
}

int Value::key_as_int(Range range) const {
    Value key(key_);
    key.set_origin({origin_.place, "the key of " + origin_.path});
    return key.as_int(range);
}

const Value* Value::find(std::string_view key) const {
    for (const Value& child : as_map()) {
        if (same_name(child.key_, key)) return child.is_nothing() ? nullptr : &child;
    }
    return nullptr;
}

void Value::push_back(Value item) {
    kind_ = Kind::list;
    children_.push_back(std::move(item));
}

Value& Value::set(std::string_view key, Value value) {
    value.key_ = key;
    return entry(key) = std::move(value);
}

bool Value::erase(std::string_view key) {
    as_map();
    return std::erase_if(children_, [&](const Value& child) { return same_name(child.key_, key); }) > 0;
}

Value& Value::entry(std::string_view key) {
    for (std::size_t i = 0; kind_ == Kind::list && i < children_.size(); ++i) {
        if (key == std::to_string(i)) return children_[i];
    }
    if (kind_ == Kind::list && key.find_first_not_of("0123456789") == std::string_view::npos)
        fail(fmt::format("has no item {}; it has {}, counted from 0", key, children_.size()));
    as_map();
    kind_ = Kind::map;
    for (Value& child : children_) {
        if (same_name(child.key_, key)) return child;
    }
    children_.emplace_back().key_ = key;
    return children_.back();
}

void Value::fail(std::string_view problem) const {
    throw Error(fmt::format("{}: {} {}", origin_.place, origin_.path.empty() ? "the file" : origin_.path, problem));
}

void Value::refuse(std::string_view cure) const {
    constexpr std::size_t longest_quote = 80;
    std::string found = "empty";
    if (kind_ == Kind::scalar) found = fmt::format("\"{}\"", text_.substr(0, longest_quote));
    if (kind_ == Kind::list) found = fmt::format("a list of {}", children_.size());
    if (kind_ == Kind::map) found = "a section";
    fail(fmt::format("is {}; {}", found, cure));
}

}  // namespace mirobridge::config
