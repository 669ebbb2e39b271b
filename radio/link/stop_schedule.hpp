#pragma once

#include <algorithm>

#include "core/time.hpp"

namespace mirobridge::radio {

/// When a disarmed port says stop again, since radios lose frames: a quick volley, and then a few times a second.
class StopSchedule {
public:
    static constexpr int volley = 3;
    static constexpr Seconds volley_gap{0.03};
    static constexpr Seconds repeat_gap{0.25};

    explicit StopSchedule(Seconds start) : due_(start) {}

    /// Stops that answer the controller count as well.
    void stopped(Seconds now) {
        sent_ = std::min(sent_ + 1, volley);
        due_ = now + (in_volley() ? volley_gap : repeat_gap);
    }

    [[nodiscard]] Seconds due() const { return due_; }
    [[nodiscard]] bool in_volley() const { return sent_ < volley; }

private:
    Seconds due_;
    int sent_{0};
};

}  // namespace mirobridge::radio
