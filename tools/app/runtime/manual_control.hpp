#pragma once

#include "tools/app/runtime/simulator_control.hpp"

namespace mirobridge::runtime {

/// Robots that a person drives. A command lapses unless it is renewed, so a lost browser stops its robot.
class ManualControl {
public:
    /// All have to outlive it.
    ManualControl(const Setup& setup, LoggedLoop& loop, SimulatorControl& simulator)
        : setup_(&setup), loop_(&loop), simulator_(&simulator) {}

    /// Serves the requests that are its own. Throws an `Error` that says why it cannot.
    void serve(const Request& request);
    /// Once a cycle, after the requests: stops the robot if its command has lapsed.
    void stop_if_lapsed();
    void cancel() { lapses_at_ = {}; }

private:
    void drive(const request::Drive& drive);
    void reposition(RobotId robot);
    void command(const ManualCommand& command);

    const Setup* setup_;
    LoggedLoop* loop_;
    SimulatorControl* simulator_;
    Seconds lapses_at_{};  ///< on the wall clock
};

}  // namespace mirobridge::runtime
