#pragma once

#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>

#include "core/geometry/vec2.hpp"
#include "core/time.hpp"
#include "tools/app/set_up/discovery.hpp"
#include "vision/geometry/pixel.hpp"

// How the messages to the page spell small things.
namespace mirobridge::console {

using nlohmann::json;

inline json plain(double number) {
    return std::round(number * 1e4) / 1e4;
}

inline json plain(Seconds time) {
    return std::round(time.count() * 1e6) / 1e6;
}

inline json plain(Vec2 point) {
    return json::array({plain(point.x), plain(point.y)});
}

inline json plain(vision::Pixel pixel) {
    return json::array({std::round(pixel.x * 10) / 10, std::round(pixel.y * 10) / 10});
}

inline json plain(const set_up::Choice& choice) {
    return {{"value", choice.value}, {"description", choice.description}};
}

template <typename T>
json plain(const std::optional<T>& value) {
    return value ? plain(*value) : json();
}

template <typename Range, typename Spell>
json list_of(const Range& range, Spell spell) {
    json list = json::array();
    for (const auto& item : range) list.push_back(spell(item));
    return list;
}

template <typename Range>
json list_of(const Range& range) {
    return list_of(range, [](const auto& item) { return plain(item); });
}

/// A file's name need not be UTF-8.
inline std::string text_of(const json& message) {
    return message.dump(-1, ' ', false, json::error_handler_t::replace);
}

}  // namespace mirobridge::console
