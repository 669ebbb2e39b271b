#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "core/world/equipment.hpp"
#include "radio/format/bytes.hpp"

// Asking an mBot's firmware what its sensors read.
namespace mirobridge::radio {

/// The sockets on its board; the defaults are those that its factory program uses.
struct SensorPorts {
    int line_follower = 2;
    int range_finder = 3;
};

/// The line follower first, since the firmware does nothing else while it waits for an echo.
Bytes sensor_questions(const SensorPorts& ports);

/// Finds the answers in a stream that is cut anywhere, and skips whatever else is there.
class SensorAnswers {
public:
    /// A `Readings` for each round of questions that these bytes complete.
    std::vector<Readings> feed(ByteView bytes);
    /// Whether the firmware has got past a round of questions since the last call, even if its answers were damaged.
    bool take_round_ended() { return std::exchange(round_ended_, false); }

private:
    Bytes unread_;
    std::optional<LineReading> line_;
    bool round_ended_ = false;
};

}  // namespace mirobridge::radio
