#include "tools/testbed/twin/mbot_board.hpp"

#include <array>
#include <bit>

namespace mirobridge::twin {
namespace {

/// A socket with nothing in it reads as no echo, or as bright floor.
float sensor_value(const Readings& readings, int device, int port) {
    if (device == 1) return port == 3 && readings.range ? static_cast<float>(100 * *readings.range) : 400;
    if (device != 17 || port != 2 || !readings.line) return 3;
    return (readings.line->left ? 0.0F : 2.0F) + (readings.line->right ? 0.0F : 1.0F);
}

}  // namespace

radio::Bytes MbotBoard::answer(const Readings& readings) {
    constexpr std::size_t header = 3;  // FF 55, and the length of the rest
    radio::Bytes answers;
    radio::ByteView rest = unread_;
    while (rest.size() >= header) {
        if (rest[0] != 0xFF || rest[1] != 0x55) {
            rest = rest.subspan(1);
            continue;
        }
        if (rest.size() < header + rest[2]) break;
        const radio::ByteView message = rest.subspan(header, rest[2]);  // tag, action, device, port
        radio::append(answers, radio::Bytes{0xFF, 0x55});
        if (message.size() >= 4 && message[1] == 1) {
            radio::append(answers, radio::Bytes{message[0], 2});
            radio::append(answers,
                          std::bit_cast<std::array<std::uint8_t, 4>>(sensor_value(readings, message[2], message[3])));
        }
        radio::append(answers, radio::Bytes{'\r', '\n'});
        rest = rest.subspan(header + message.size());
    }
    unread_.erase(unread_.begin(), unread_.end() - std::ssize(rest));
    return answers;
}

}  // namespace mirobridge::twin
