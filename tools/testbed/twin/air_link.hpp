#pragma once

#include <deque>
#include <optional>

#include "core/control/wheels.hpp"
#include "core/random.hpp"
#include "tools/testbed/twin/lab_settings.hpp"

namespace mirobridge::twin {

/// What has really happened to one robot's radio frames.
struct LinkCounts {
    int sent = 0;
    int lost = 0;
    int bursts = 0;         ///< runs of lost frames
    Seconds total_delay{};  ///< of those that arrive, jitter included

    double loss() const { return static_cast<double>(lost) / sent; }
    double frames_a_burst() const { return static_cast<double>(lost) / bursts; }
    Seconds mean_delay() const { return total_delay / (sent - lost); }
};

/// The way from the radio to one robot. Frames arrive late, in order, or not at all.
class AirLink {
public:
    AirLink(const Secrets& secrets, Random random) : secrets_(secrets), random_(random) {}

    void send(Throttle command, Seconds time);
    /// The newest frame that has arrived since the last call.
    std::optional<Throttle> receive(Seconds time);
    bool lost_last() const { return lost_last_; }
    const LinkCounts& counts() const { return counts_; }

private:
    struct Frame {
        Seconds arrival;
        Throttle command;
    };

    Secrets secrets_;
    Random random_;
    std::deque<Frame> on_the_way_;
    Seconds sent_at_{};
    bool lost_last_ = false;
    LinkCounts counts_;
};

}  // namespace mirobridge::twin
