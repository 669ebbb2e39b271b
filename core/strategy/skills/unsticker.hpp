#pragma once

#include "core/strategy/strategy.hpp"

namespace mirobridge {

/// Notices that one robot pushes in vain, and works it free.
class Unsticker {
public:
    /// `wanted`, unless the robot has to get free first.
    WheelSpeeds filter(const Situation& situation, const Player& player, WheelSpeeds wanted);

    /// It has answered none of many attempts, as with a flat battery. Attempts go on, so it can come back.
    bool is_lifeless() const { return attempts_ >= attempts_in_vain; }
    /// Whether it has tried to get free, and is still where it was.
    bool is_held() const { return attempts_ > 0; }

private:
    static constexpr int attempts_in_vain = 4;

    Pose anchor_;
    Seconds anchored_at_{};
    Seconds escaping_until_{};
    WheelSpeeds escape_;
    int attempts_ = 0;
};

}  // namespace mirobridge
