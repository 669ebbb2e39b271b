#pragma once

#include <set>

#include "tools/app/league/incoming.hpp"

namespace mirobridge::league {

/// Decides when the clients have answered a frame. Its times are on the wall clock.
class Lockstep {
public:
    /// With no client there, frames go about as fast as the clock.
    static constexpr Seconds idle_tick{1.0 / 60};

    /// Whether the next frame may follow, given all that has come since the last one. `replaced` says that a
    /// replacement has come. While clients `may_pause`, one that is still running is waited for without limit.
    bool is_answered(const Incoming& incoming, bool replaced, bool may_pause, Seconds now);
    /// After this, only a paused client holds up the frame.
    Seconds deadline() const { return frame_->deadline; }

private:
    struct Frame {
        Seconds deadline;
        std::set<RobotId> answered;
        bool replaced = false;
    };

    struct Client {
        config::Endpoint address;
        int frames_in_a_row = 0;
    };

    bool has_answered(Team team) const;
    bool is_paused(Team team) const;

    std::optional<Frame> frame_;
    std::set<RobotId> expected_;  ///< the robots whose commands came for the frame before
    PerTeam<Client> clients_;
};

}  // namespace mirobridge::league
