#pragma once

#include <map>

#include "tools/app/league/association.hpp"
#include "tools/app/league/stream_clock.hpp"
#include "tools/app/league/udp.hpp"

namespace mirobridge::league {

/// Observations from another program's ssl-vision packets. Of several cameras, the lowest-numbered sets the pace.
class SslVisionReceiver {
public:
    /// Throws an `Error` if it cannot listen at `source`.
    SslVisionReceiver(const Endpoint& source, Field field);

    /// The newest frame, or null if none comes within `patience`. It is valid until the next call.
    const Observation* next(Seconds patience);
    Drops& drops() { return drops_; }

private:
    struct Camera {
        Seconds stamp{};
        Seconds arrival{};
        std::vector<Detection> balls;
        std::vector<Detection> robots;
    };
    struct Source {
        Endpoint from;
        Seconds heard{};
    };

    bool read(std::string_view bytes, const Endpoint& from);
    bool is_its_sender(std::uint32_t camera, const Endpoint& from, Seconds now);
    void merge();

    Field field_;
    Drops drops_;
    Listener listener_;
    std::map<std::uint32_t, Camera> cameras_;
    std::map<std::uint32_t, Source> senders_;  ///< by camera
    bool has_frame_ = false;
    StreamClock clock_;
    Association association_{field_};
    Observation observation_;
};

}  // namespace mirobridge::league
