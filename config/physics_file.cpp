#include "config/physics_file.hpp"

#include <fmt/core.h>

#include "config/drive_figures.hpp"
#include "config/presets.hpp"
#include "config/section.hpp"

namespace mirobridge::config {
namespace {

constexpr int physics_version = 1;
constexpr Range robot_masses{0.02, 20, "kg"};

std::vector<std::string> physics_keys() {
    return {"version", "like", "robot", "opponent", "ball", "contacts", "sensing", "direct_clients"};
}

std::vector<std::string> with_ball_keys(std::vector<std::string> others) {
    others.insert(others.end(), {"deceleration", "drag", "friction", "twist_loss", "wall_bounce", "wall_friction",
                                 "robot_bounce", "robot_friction"});
    return others;
}

void read_ball_figures(const Section& section, BallModel& ball) {
    section.read("deceleration", ball.deceleration, {1e-5, 20, "m/s²"});
    section.read("drag", ball.drag, {0, 5, "1/s"});
    section.read("friction", ball.friction, {0.01, 2});
    section.read("twist_loss", ball.twist_loss, {0, 20, "m/s²"});
    section.read("wall_bounce", ball.wall_bounce, {0, 1});
    section.read("wall_friction", ball.wall_friction, {0, 2});
    section.read("robot_bounce", ball.robot_bounce, {0, 1});
    section.read("robot_friction", ball.robot_friction, {0, 2});
}

void read_robot_figures(const Value& value, DriveModel& model, double& mass) {
    const Section section(value, with_drive_keys({"mass"}));
    read_drive_figures(section, model);
    section.read("mass", mass, robot_masses);
}

/// Each value keeps its origin, so a message still names the file and the line that it came from.
void lay_over(Value& base, const Value& changes) {
    for (const Value& change : changes.as_map()) {
        const Value* old = base.find(change.key());
        if (change.kind() == Value::Kind::map && old != nullptr) {
            lay_over(base.entry(change.key()), change);
        } else if (!change.is_nothing()) {
            base.set(change.key(), change);
        }
    }
}

/// With the presets beneath it filled in.
Value whole_physics(const Value& value, const std::string& usual) {
    const Value own = value.kind() == Value::Kind::scalar ? load_preset_or_file("physics", value) : value;
    if (own.is_nothing() && !value.is_nothing())
        value.fail(
            fmt::format("is \"{}\", which is empty; write the physics in it, or name a preset", value.as_text()));
    check_version(own, physics_version);
    const Section section(own, physics_keys());
    Value whole = load_preset_or_file("physics", "vsss");
    if (const Value* like = section.find("like")) {
        const std::vector<std::string> presets = preset_names("physics");
        lay_over(whole, load_preset_or_file("physics", presets.at(like->as_choice(presets))));
    } else if (value.is_nothing()) {
        lay_over(whole, load_preset_or_file("physics", usual));
    }
    lay_over(whole, own);
    whole.set("like", {});
    return whole;
}

}  // namespace

PhysicsFile physics_named_by(const Value& value, const std::string& usual) {
    PhysicsFile physics{.document = whole_physics(value, usual)};
    const Value& file = physics.document;
    const Section ball(*file.find("ball"), with_ball_keys({"mass", "floor_bounce"}));
    read_ball_figures(ball, physics.ball);
    ball.read("mass", physics.ball.mass, {0.001, 2, "kg"});
    ball.read("floor_bounce", physics.ball.floor_bounce, {0, 0.98});
    read_robot_figures(*file.find("robot"), physics.robot, physics.ball.robot_mass);
    if (const Value* opponent = file.find("opponent")) {
        physics.opponent = {physics.robot, physics.ball.robot_mass};
        read_robot_figures(*opponent, physics.opponent->model, physics.opponent->mass);
    }
    physics.contacts = read_contacts(*file.find("contacts"), {});
    const Section top(file, physics_keys());
    const Section sensing(top.or_nothing("sensing"), {"delay", "position_noise", "heading_noise"});
    sensing.read("delay", physics.sensing.delay, {0, 0.5, "seconds"});
    sensing.read("position_noise", physics.sensing.position_noise, {0, 0.02, "metres"});
    sensing.read("heading_noise", physics.sensing.heading_noise, {0, 0.5, "radians"});
    top.read("direct_clients", physics.direct_clients);
    return physics;
}

DriveModel read_robot_calibration(const Value& value, DriveModel robot) {
    read_drive_figures(Section(value, with_drive_keys({})), robot);
    return robot;
}

BallModel read_ball_calibration(const Value& value, BallModel ball) {
    const Section section(value, with_ball_keys({"robot_mass"}));
    read_ball_figures(section, ball);
    section.read("robot_mass", ball.robot_mass, robot_masses);
    return ball;
}

RobotContacts read_contacts(const Value& value, RobotContacts contacts) {
    const Section section(value, {"bounce", "friction", "wall_friction", "traction", "hold", "side_hold"});
    section.read("bounce", contacts.bounce, {0, 1});
    section.read("friction", contacts.friction, {0, 2});
    section.read("wall_friction", contacts.wall_friction, {0, 2});
    section.read("traction", contacts.traction, {0.05, 20});
    section.read("hold", contacts.hold, {0.05, 20});
    section.read("side_hold", contacts.side_hold, {0.05, 20});
    return contacts;
}

}  // namespace mirobridge::config
