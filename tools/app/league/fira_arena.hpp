#pragma once

#include "core/control/throttle_history.hpp"
#include "core/loop/arena.hpp"
#include "core/loop/setup.hpp"
#include "core/referee/referee_state.hpp"
#include "tools/app/league/association.hpp"
#include "tools/app/league/stream_clock.hpp"
#include "tools/app/league/udp.hpp"

namespace mirobridge::league {

/// Whether the model of this body stands for FIRASim's own robot, whose speed loop gets the set speeds as they are.
inline bool is_firasims_own(const Body& body) {
    return !body.calibrated && body.model.speed_loop;
}

/// FIRASim in place of our simulator. Any other motor model, and any delay beyond its own, is put in front of its
/// motors, so that its robots drive like the lab's as far as they can.
class FiraArena final : public Arena {
public:
    /// Waits for a first frame. Throws an `Error` if none comes, or if it shows another field.
    FiraArena(const Setup& setup, const config::FiraSettings& settings, Reach reach, bool has_outside_referee = false);

    /// Before each `observe`. FIRASim's clients and its referee know only one way round, with blue on the left, so its
    /// field is turned for us while blue is on the right. What was placed is held there until the whistle.
    void follow(const RefereeState& referee);

    void enter(const World& world) override;
    Report observe() override;
    void drive(std::span<const Command> commands) override;
    void leave() override;

    bool is_real(RobotId /*id*/) const override { return false; }
    bool ball_is_real() const override { return false; }
    bool is_placed_from_outside() const override { return has_outside_referee_; }
    std::optional<std::string> arm() override { return "FIRASim has no real robots"; }
    void disarm() override {}
    bool place(const World& world) override;

    /// Why no frames come, once they have not for a while.
    const std::optional<std::string>& failure() const { return failure_; }

private:
    struct Motors {
        ThrottleHistory throttles;
        FreeWheels wheels;
    };

    bool await_frame(Seconds patience);
    bool read(std::string_view bytes);
    void stop_motors();
    void send_speeds() const;
    void send_places(const World& world) const;

    Setup setup_;
    double wheel_radius_;
    bool has_outside_referee_;
    Side blue_side_;
    Drops drops_;
    Listener vision_;
    Sender commands_;
    StreamClock clock_;
    Association association_{setup_.field};
    bool has_frame_ = false;
    Vec2 its_size_;
    Observation observation_;
    Seconds last_frame_{};  ///< on the wall clock
    std::optional<std::string> failure_;
    std::map<RobotId, Motors> motors_;  ///< of the robots that we have driven; the others may be a client's
    Seconds driven_until_{};
    std::optional<World> placed_;  ///< until a frame shows it
    std::optional<World> held_;    ///< the same, until the whistle
    int stale_frames_ = 0;
};

}  // namespace mirobridge::league
