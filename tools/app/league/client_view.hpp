#pragma once

#include "core/loop/loop.hpp"
#include "tools/app/league/client_numbers.hpp"

namespace mirobridge::league {

/// The world as clients are shown it: in their frame, under their numbers, and as it will be when their answers take
/// effect. They index their robots without looking, so what is out of sight stays where it was last seen.
class ClientView {
public:
    explicit ClientView(const Setup& setup);

    /// After a cycle with a picture. `turned_off` are left out. Returns the robots that have a new number.
    std::vector<RobotId> update(const Loop& loop, const std::vector<RobotId>& turned_off);
    /// The next frame shows just this. One picture of it would be noisy, and would show no speeds.
    void show_next(const World& placed) { placed_ = placed; }

    const World& world() const { return shown_; }
    const ClientNumbers& numbers() const { return numbers_; }

private:
    World next_world(const Loop& loop);
    World renumbered(World world) const;

    int robots_per_team_;
    bool looks_ahead_;
    LookAhead look_ahead_;
    ClientNumbers numbers_;
    std::optional<World> placed_;
    PerRobot<Pose> last_seen_;
    World shown_;
};

}  // namespace mirobridge::league
