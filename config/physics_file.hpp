#pragma once

#include "config/value.hpp"
#include "core/control/drive_model.hpp"
#include "core/world/ball_model.hpp"
#include "core/world/robot_contacts.hpp"
#include "core/world/sensing.hpp"

namespace mirobridge::config {

/// Robots, ball and contacts for whatever is not calibrated. The defaults are those of the `vsss` preset.
struct PhysicsFile {
    struct Opponent {
        DriveModel model;
        double mass = 0;  ///< kg
    };

    DriveModel robot;
    std::optional<Opponent> opponent;  ///< none if the simulated opponents are copies of the lab's robots
    BallModel ball;
    RobotContacts contacts;
    Sensing sensing;
    bool direct_clients = false;  ///< see `ControlSettings`
    Value document;               ///< whole in itself: it names no preset and no other file
};

/// `value` is a preset's name, the path of a file, or a section. Nothing is the preset `usual`.
PhysicsFile physics_named_by(const Value& value, const std::string& usual = "vsss");

// A calibration's `robot`, `ball` and `contacts` sections. What they do not give is as in the second argument.
DriveModel read_robot_calibration(const Value& value, DriveModel robot);
BallModel read_ball_calibration(const Value& value, BallModel ball);
RobotContacts read_contacts(const Value& value, RobotContacts contacts);

}  // namespace mirobridge::config
