#pragma once

#include <poll.h>

#include <algorithm>
#include <cerrno>
#include <optional>

#include "tools/os/clock.hpp"

namespace mirobridge::os {

/// Waits for POLLIN or POLLOUT, or for the other end to go. False if the `deadline`, on `wall_time`, comes first.
inline bool wait_until(int descriptor, short event, std::optional<Seconds> deadline) {
    while (true) {
        const auto left = std::chrono::duration_cast<std::chrono::nanoseconds>(
            deadline ? std::max(*deadline - wall_time(), Seconds(0)) : Seconds(0));
        const timespec limit{left.count() / std::nano::den, left.count() % std::nano::den};
        pollfd request{descriptor, event, 0};
        const int ready = ::ppoll(&request, 1, deadline ? &limit : nullptr, nullptr);
        if (ready >= 0 || errno != EINTR) return ready > 0;
    }
}

}  // namespace mirobridge::os
