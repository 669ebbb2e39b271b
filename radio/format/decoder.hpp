#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "core/world/team.hpp"
#include "radio/format/format.hpp"

namespace mirobridge::radio {

/// What one frame told one robot.
struct Heard {
    std::optional<Team> team;  ///< if the format has one
    int address{0};
    Throttle throttle{};  ///< after a packet for one wheel, the other keeps what it last heard
    bool complete{true};  ///< false after a left wheel's packet, since the right one's follows
    Values values{};      ///< the same command in the format's own units
};

/// What a robot said about itself.
struct Telemetry {
    std::optional<Team> team;
    int address{0};
    std::optional<double> battery;        ///< volts
    std::optional<Throttle> wheels;       ///< as the robot measures them
    std::optional<unsigned> lost_frames;  ///< as the robot counts them
    std::optional<Readings> readings;     ///< of its sensors, when it was asked
};

/// The bytes from one port, as far as they have been decoded.
struct FrameStream {
    Format format;
    std::vector<int> addresses;
    Bytes unread;
    std::size_t skipped{0};
};

/// Listens as robots do: finds a format's frames in a stream that is cut anywhere, and skips whatever else is there.
class Decoder {
public:
    /// `addresses` are the robots on this port. A frame that names no robot is for all of them; one that names another
    /// robot is reported all the same.
    Decoder(Format format, std::vector<int> addresses);

    /// `ended` says that no frame goes on beyond these bytes, as at the end of a datagram.
    std::vector<Heard> feed(ByteView bytes, bool ended = false);

    [[nodiscard]] std::size_t skipped_bytes() const { return stream_.skipped; }

private:
    FrameStream stream_;
    std::map<std::pair<std::optional<Team>, int>, Values> last_heard_;
};

/// The same for the other direction. With a format that has no telemetry, it skips everything.
class TelemetryDecoder {
public:
    TelemetryDecoder(Format format, std::vector<int> addresses);

    std::vector<Telemetry> feed(ByteView bytes, bool ended = false);

    [[nodiscard]] std::size_t skipped_bytes() const { return stream_.skipped; }

private:
    FrameStream stream_;
};

}  // namespace mirobridge::radio
