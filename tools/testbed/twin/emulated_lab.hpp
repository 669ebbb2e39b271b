#pragma once

#include <deque>
#include <vector>

#include "tools/testbed/twin/air_link.hpp"
#include "tools/testbed/twin/figures.hpp"
#include "tools/testbed/twin/rigid_world.hpp"

namespace mirobridge::twin {

/// The robots and the ball of the twin, and the person who fetches the ball and stands robots up.
///
/// Its time is that of the picture's middle row. With a rolling shutter the bodies are a little ahead of that, so that
/// the rows below can be seen later.
class EmulatedLab {
public:
    struct Robot {
        RobotId id;
        int address = 0;
        Body body;
        vision::TopDesign top;
        AirLink link;
        Team radio = id.team;  ///< the team whose radio it hears
        Seconds upright_at{};
    };

    /// `tops` has the design of each robot's top.
    EmulatedLab(LabSettings settings, const std::vector<vision::TopDesign>& tops);

    /// A radio frame for one robot, sent at `time`. It arrives late or not at all.
    void hear(Team team, int address, Throttle command, Seconds time);
    void advance(Seconds duration);
    /// Someone puts the ball down, or sets it rolling, as near to `place` as the robots let them.
    void put_ball(Vec2 place, Vec2 velocity = {});
    /// The same on a mark. A robot that stands on it is moved aside. False while one drives over it.
    bool put_ball_exactly(Vec2 mark);
    /// A referee is in charge of the ball, so the person waits anew before fetching it unasked.
    void leave_ball() { ball_busy_at_ = time_; }
    /// Someone puts a robot down, if it is one of the lab's.
    void put_robot(RobotId id, const Pose& pose);
    /// Someone changes a robot's motor wires. The same change again undoes it.
    void rewire(RobotId id, Rewiring change);
    /// Two robots exchange their radios, which is the same as their bodies under each other's tops.
    void exchange_radios(RobotId one, RobotId another);
    /// Someone gives every robot a charged battery.
    void change_batteries();

    Seconds time() const { return time_; }
    const Field& field() const { return settings_.field; }
    const Secrets& secrets() const { return secrets_; }
    const std::vector<Robot>& robots() const { return robots_; }
    /// How often a robot had to be stood on its wheels again, or the ball fetched from off the floor of the field.
    int rescues() const { return rescues_; }
    /// Where the axles and the ball really are.
    World truth() const;
    /// What the sensors of the robot at a radio address read now.
    Readings sense(Team team, int address);
    /// What a camera with this lens sees: each thing when its row is read, and a ball in the air where it seems to be.
    std::vector<Figure> figures(const Lens& lens) const;

private:
    struct Snapshot {
        Seconds time{};
        std::vector<Stance> robots;
        std::optional<BallState> ball;
    };

    void add_robot(RobotId id, int body, int address, const std::vector<vision::TopDesign>& tops);
    Robot& robot_with(RobotId id);
    void run_bodies_until(Seconds end);
    Snapshot snapshot() const;
    /// The bodies at a moment within the present picture.
    Snapshot snapshot_at(Seconds time) const;
    void stand_robot(std::size_t robot, const Pose& pose);
    void set_ball_down(Vec2 place, Vec2 velocity);
    void tend_robots();
    void tend_ball();
    /// The place nearest to `place` that is `room` from every robot's centre, apart from that of robot `except`.
    Vec2 free_place_near(Vec2 place, double room, std::optional<std::size_t> except = {}) const;

    LabSettings settings_;
    Secrets secrets_;
    Random hand_;
    Random echoes_;
    std::vector<Robot> robots_;  ///< in the order of `world_`
    RigidWorld world_;
    Seconds time_{};
    Seconds bodies_time_{};
    std::deque<Snapshot> recent_;  ///< from the picture's first row to its last
    Vec2 ball_rest_;
    Seconds ball_busy_at_{};
    Seconds ball_on_field_at_{};
    int rescues_ = 0;
};

}  // namespace mirobridge::twin
