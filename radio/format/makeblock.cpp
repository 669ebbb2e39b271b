#include "radio/format/makeblock.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace mirobridge::radio {
namespace {

// Each question is tagged with its device's number, which comes back in the answer.
constexpr std::uint8_t range_finder = 1;
constexpr std::uint8_t line_follower = 17;
constexpr std::uint8_t get = 1;
constexpr std::uint8_t is_float = 2;
constexpr std::size_t answer_size = 10;
constexpr std::array<std::uint8_t, 4> acknowledgement{0xFF, 0x55, '\r', '\n'};

/// FF 55, the tag, the type, a little-endian float, CR LF.
std::optional<float> value_in(ByteView answer) {
    if (answer[0] != 0xFF || answer[1] != 0x55 || answer[3] != is_float || answer[8] != '\r' || answer[9] != '\n')
        return std::nullopt;
    std::uint32_t bits = 0;
    for (std::size_t i = 7; i >= 4; --i) bits = bits << 8U | answer[i];
    return std::bit_cast<float>(bits);
}

/// A bit is set for an eye that is over bright floor, and the left eye's is the higher.
std::optional<LineReading> line_in(float value) {
    for (const unsigned bits : {0U, 1U, 2U, 3U}) {
        if (value == static_cast<float>(bits)) return LineReading{(bits & 2U) == 0, (bits & 1U) == 0};
    }
    return std::nullopt;
}

}  // namespace

Bytes sensor_questions(const SensorPorts& ports) {
    Bytes bytes;
    for (const auto& [device, port] :
         {std::pair{line_follower, ports.line_follower}, {range_finder, ports.range_finder}})
        append(bytes, Bytes{0xFF, 0x55, 4, device, get, device, static_cast<std::uint8_t>(port)});
    return bytes;
}

std::vector<Readings> SensorAnswers::feed(ByteView bytes) {
    constexpr float furthest = 1000;  // cm
    append(unread_, bytes);
    std::vector<Readings> rounds;
    ByteView rest = unread_;
    while (rest.size() >= answer_size) {
        const std::optional<float> value = value_in(rest);
        if (value && rest[2] == line_follower) line_ = line_in(*value);
        // The firmware works in order, so an acknowledged command after the line's answer is also after the range's.
        if ((value && rest[2] == range_finder) ||
            (line_ && std::ranges::equal(rest.first(acknowledgement.size()), acknowledgement))) {
            round_ended_ = true;
            const std::optional<LineReading> line = std::exchange(line_, std::nullopt);
            if (line && value && *value >= 0 && *value < furthest) rounds.push_back({*value / 100.0, line});
        }
        rest = rest.subspan(value ? answer_size : 1);
    }
    unread_.erase(unread_.begin(), unread_.end() - std::ssize(rest));
    return rounds;
}

}  // namespace mirobridge::radio
