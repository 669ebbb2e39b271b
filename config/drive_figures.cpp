#include "config/drive_figures.hpp"

namespace mirobridge::config {

std::vector<std::string> with_body_keys(std::vector<std::string> others) {
    others.insert(others.end(), {"track", "grip", "agility", "balance", "side_slip", "skid_friction", "load_transfer",
                                 "scrub", "skid_scrub", "curve_drag", "understeer", "speed_loop"});
    return others;
}

void read_body_figures(const Section& section, DriveModel& model) {
    section.read("track", model.track, {0.01, 0.5, "metres"});
    section.read("grip", model.grip, {0.5, 30, "m/s²"});
    section.read("agility", model.agility, {0.2, 5});
    section.read("balance", model.balance, {-0.05, 0.05, "metres"});
    section.read("side_slip", model.side_slip, {0, 0.1, "seconds"});
    section.read("skid_friction", model.skid_friction, {0, 0.4});
    section.read("load_transfer", model.load_transfer, {0, 0.2, "s²/m"});
    section.read("scrub", model.scrub, {0, 0.5, "m/s²"});
    section.read("skid_scrub", model.skid_scrub, {0, 0.15});
    section.read("curve_drag", model.curve_drag, {0, 0.05, "seconds"});
    section.read("understeer", model.understeer, {-0.1, 0.1});
    const Value* value = section.find("speed_loop");
    if (value == nullptr) return;
    const Section figures(*value, {"feedforward", "integral_time", "ramp", "free_speed", "stall_acceleration"});
    SpeedLoop loop = model.speed_loop.value_or(SpeedLoop{});
    figures.read("feedforward", loop.feedforward, {0, 2});
    figures.read("integral_time", loop.integral_time, {0.01, 1000, "seconds"});
    figures.read("ramp", loop.ramp, {0.5, SpeedLoop::no_ramp, "m/s²"});
    figures.read("free_speed", loop.free_speed, {0.2, 1000, "m/s"});
    figures.read("stall_acceleration", loop.stall_acceleration, {2, 100, "m/s²"});
    model.speed_loop = loop;
}

std::vector<std::string> with_drive_keys(std::vector<std::string> others) {
    others.insert(others.end(), {"top_speed", "lag", "friction", "skid_drag"});
    return with_body_keys(std::move(others));
}

void read_drive_figures(const Section& section, DriveModel& model) {
    double top_speed = model.top_speed();
    section.read("top_speed", top_speed, {0.1, 10, "m/s"});
    read_body_figures(section, model);
    section.read("skid_drag", model.skid_drag, {0, 20, "m/s²"});
    if (model.skid_drag > 0 && !(model.speed_loop && model.skid_drag < model.speed_loop->stall_acceleration)) {
        const Value* drag = section.find("skid_drag");
        (drag != nullptr ? *drag : section["speed_loop"])
            .fail("needs a speed_loop whose stall_acceleration is above skid_drag, or the robot could not move");
    }
    for (WheelModel* wheel : {&model.left, &model.right}) {
        section.read("lag", wheel->lag, {0.004, 2, "seconds"});
        section.read("friction", wheel->friction, {0, 5, "m/s"});
        wheel->forward = wheel->backward = SpeedCurve::straight(top_speed + (model.speed_loop ? 0 : wheel->friction));
    }
}

}  // namespace mirobridge::config
