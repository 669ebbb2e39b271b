#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/time.hpp"
#include "radio/format/decoder.hpp"

namespace mirobridge::radio {

struct LinkEvent {
    enum class Kind {
        fault,  ///< the radio has disarmed itself
        warning,
        recovery,  ///< a port is ready again; the radio stays disarmed
    };

    Kind kind{Kind::fault};
    std::string message;  ///< names the cause and the cure
};

struct LinkCounters {
    std::uint64_t frames{0};
    std::uint64_t bytes{0};
    std::uint64_t superseded{0};     ///< robots' commands that a newer one replaced while they waited
    std::uint64_t skipped_bytes{0};  ///< received, and not telemetry
};

/// Bytes that a port has taken.
struct Written {
    Team team{Team::blue};
    Seconds time{0};  ///< on the steady clock
    Bytes bytes;
};

struct LinkUpdate {
    std::vector<LinkEvent> events;       ///< since the last update
    std::vector<Telemetry> telemetry;    ///< since the last update, oldest first; `team` is always set
    std::vector<LinkCounters> counters;  ///< totals for each link, up to a tenth of a second old
    std::vector<Written> written;        ///< since the last update, and as old
};

}  // namespace mirobridge::radio
