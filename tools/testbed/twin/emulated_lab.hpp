#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "core/control/throttle_history.hpp"
#include "core/random.hpp"
#include "sim/physics.hpp"
#include "tools/testbed/twin/body.hpp"
#include "tools/testbed/twin/figures.hpp"

namespace mirobridge::twin {

enum class BallUse {
    play,    ///< someone puts it back on the centre spot after a goal, or when it lies dead
    rolled,  ///< someone rolls it at the walls, again and again
    absent,
};

/// What stands on the field. The seed decides the rest, and a body is the same whatever top it wears.
struct LabSettings {
    Field field;
    std::uint64_t seed = 1;
    Team team = Team::blue;     ///< the tops of the lab's own robots
    std::map<int, int> roster;  ///< the body under each top; empty for a whole team, in order
    bool opponents = true;
    bool miswired = false;   ///< motors may be swapped or reversed, and radio addresses are shuffled
    double left_motors = 1;  ///< the strength that is left in each left motor
    double battery = 1;      ///< the share of their voltage that the batteries start with
    BallUse ball = BallUse::play;
    std::shared_ptr<const Scene> scene;  ///< its obstacles and robots replace the teams; null for none
};

/// What the seed decides about the lab as a whole, for calibration to find.
struct Secrets {
    Seconds delay;  ///< from a radio byte to the picture that shows it obeyed
    double loss;
    BallModel ball;
};

Secrets draw_secrets(std::uint64_t seed);

/// The radio address of one of the lab's own bodies. Spares keep their own numbers when the rest are shuffled.
int address_of(const LabSettings& settings, int body);

/// The robots and the ball of the twin, and the person who fetches the ball.
class EmulatedLab {
public:
    struct Robot {
        RobotId id;
        int address = 0;
        Body body;
        vision::TopDesign top;
        ThrottleHistory duties;
        Team radio = id.team;  ///< the team whose radio it hears
    };

    /// `tops` has the design of each robot's top.
    EmulatedLab(LabSettings settings, const std::vector<vision::TopDesign>& tops);

    /// A radio frame for one robot, sent at `time`. It arrives late or not at all, and holds until the next.
    void hear(Team team, int address, Throttle duty, Seconds time);
    void advance(Seconds duration);
    /// Someone puts the ball down, as near to `place` as the robots let them.
    void put_ball(Vec2 place, Vec2 velocity = {});
    /// Someone puts a robot down, if it is one of the lab's.
    void put_robot(RobotId id, const Pose& pose);
    /// Someone changes a robot's motor wires. The same change again undoes it.
    void rewire(RobotId id, Rewiring change);
    /// Two robots exchange their radios, which is the same as their bodies under each other's tops.
    void exchange_radios(RobotId one, RobotId another);
    /// Someone gives every robot a charged battery.
    void change_batteries();

    Seconds time() const { return time_; }
    const std::vector<Robot>& robots() const { return robots_; }
    /// Where the axles and the ball really are.
    World truth() const;
    /// What the sensors of the robot at a radio address read now.
    Readings sense(Team team, int address);
    std::vector<Figure> figures() const;

private:
    void add_robot(RobotId id, int body, int address, const std::vector<vision::TopDesign>& tops);
    Robot& robot_with(RobotId id);
    void tend_ball();
    /// The free place nearest to `place` at which the ball can be put down.
    Vec2 free_place_near(Vec2 place) const;

    LabSettings settings_;
    Secrets secrets_;
    Random radio_;
    Random hand_;
    Random echoes_;
    sim::Physics physics_;
    std::vector<Robot> robots_;  ///< in the order of `physics_`
    Seconds time_{};
    Vec2 ball_rest_;
    Seconds ball_busy_at_{};
};

}  // namespace mirobridge::twin
