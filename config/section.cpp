#include "config/section.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "config/spelling.hpp"
#include "vision/capture/capture_settings.hpp"

namespace mirobridge::config {

Section::Section(const Value& map, const std::vector<std::string>& keys) : map_(&map) {
    for (const Value& entry : map.as_map()) {
        if (std::none_of(keys.begin(), keys.end(), [&](const auto& key) { return same_name(key, entry.key()); })) {
            entry.fail("is not a known key; " + spelling_advice(entry.key(), keys));
        }
    }
}

const Value& Section::operator[](std::string_view key) const {
    require(key);
    return *find(key);
}

void Section::require(std::string_view key) const {
    if (find(key) == nullptr) map_->fail(fmt::format("has no `{}`; add it", key));
}

const Value& Section::or_nothing(std::string_view key) const {
    static const Value nothing;
    const Value* value = find(key);
    return value != nullptr ? *value : nothing;
}

void Section::read(std::string_view key, double& target, Range range) const {
    if (const Value* value = find(key)) target = value->as_number(range);
}

void Section::read(std::string_view key, int& target, Range range) const {
    if (const Value* value = find(key)) target = value->as_int(range);
}

void Section::read(std::string_view key, std::optional<double>& target, Range range) const {
    if (const Value* value = find(key)) target = value->as_number(range);
}

void Section::read(std::string_view key, std::optional<int>& target, Range range) const {
    if (const Value* value = find(key)) target = value->as_int(range);
}

void Section::read(std::string_view key, Seconds& target, Range range) const {
    if (const Value* value = find(key)) target = Seconds(value->as_number({range.least, range.most, "seconds"}));
}

void Section::read(std::string_view key, std::optional<Seconds>& target, Range range) const {
    if (find(key) != nullptr) read(key, target.emplace(), range);
}

void Section::read(std::string_view key, bool& target) const {
    if (const Value* value = find(key)) target = value->as_bool();
}

void Section::read(std::string_view key, std::string& target) const {
    if (const Value* value = find(key)) target = value->as_text();
}

Team as_team(const Value& value) {
    return static_cast<Team>(value.as_choice({"blue", "yellow"}));
}

Vec2 as_pair(const Value& value, Range range) {
    const std::vector<double> numbers = value.as_numbers(2, range);
    return {numbers[0], numbers[1]};
}

std::pair<int, int> as_picture_size(const Value& value) {
    constexpr Range side{16, vision::largest_picture_side, "pixels"};
    value.as_numbers(2);
    return {value.as_list()[0].as_int(side), value.as_list()[1].as_int(side)};
}

void check_version(const Value& document, int newest) {
    const Value* version = document.find("version");
    if (version != nullptr && version->as_int({.least = 1}) > newest) {
        version->fail(fmt::format("is {}, and this mirobridge reads up to {}; use a newer mirobridge",
                                  version->as_text(), newest));
    }
}

}  // namespace mirobridge::config
