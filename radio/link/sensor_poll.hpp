#pragma once

#include <cstddef>
#include <optional>

#include "core/time.hpp"

namespace mirobridge::radio {

/// What may be written to an mBot while its sensors are polled. Its firmware reads nothing while it waits for an echo,
/// which takes a second if the sensor is loose. Bytes beyond its buffer are then lost, and a stop may be among them.
class SensorPoll {
public:
    /// Never while an answer may still come.
    [[nodiscard]] bool is_due(Seconds now) const { return !asked_at_ || now - *asked_at_ > lost_after; }

    /// While answers are late the robot is only told to stop, since it would not receive the next command in time.
    [[nodiscard]] bool is_late(Seconds now) const { return was_late_ || (asked_at_ && now - *asked_at_ > late_after); }

    /// Counts a frame, or returns false if it must not be written. There is always room for two stops after a move.
    bool admit(std::size_t size, bool moves, Seconds now) {
        if (is_due(now)) return true;
        if (unread_ + (moves ? 3 : 1) * size > buffer_size) return false;
        unread_ += size;
        return true;
    }

    void asked(Seconds now) {
        was_late_ = is_late(now);
        asked_at_ = now;
        unread_ = 0;
    }

    void answered(Seconds now) {
        if (asked_at_) was_late_ = now - *asked_at_ > late_after;
        asked_at_.reset();
    }

private:
    static constexpr std::size_t buffer_size = 63;  ///< what Arduino's ring of 64 bytes holds
    static constexpr Seconds late_after{0.25};
    static constexpr Seconds lost_after{1.5};

    std::optional<Seconds> asked_at_;
    std::size_t unread_{0};  ///< bytes written since then
    bool was_late_{false};
};

}  // namespace mirobridge::radio
