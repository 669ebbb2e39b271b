#pragma once

#include <optional>

#include "core/random.hpp"
#include "core/world/sensing.hpp"

namespace mirobridge::sim {

/// The way from the radio to one robot. It delays frames unevenly but keeps their order, and loses some, in bursts.
class RadioLink {
public:
    /// When the frame that is sent at `now` arrives, if it does. The mean delay is `delay`.
    std::optional<Seconds> arrival(Seconds now, Seconds delay, const Sensing& sensing, Random& random);

private:
    Seconds last_sent_ = long_ago;
    Seconds lateness_{};  ///< of the last frame, beyond the mean
    bool lost_ = false;
};

}  // namespace mirobridge::sim
