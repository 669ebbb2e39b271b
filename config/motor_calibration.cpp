#include "config/motor_calibration.hpp"

#include "config/dependencies.hpp"
#include "config/drive_figures.hpp"

namespace mirobridge::config {
namespace {

constexpr Range robot_numbers{0, max_robots_per_team - 1};
constexpr Range addresses{0, 65535};

/// Five decimals are finer than anything that is measured, and keep the file legible.
Value rounded(double number) {
    return std::round(number * 1e5) / 1e5;
}

SpeedCurve read_curve(const Value& value) {
    const Section section(value, {"breakaway", "efforts"});
    SpeedCurve curve;
    section.read("breakaway", curve.breakaway, {0, 1});
    std::ranges::copy(section["efforts"].as_numbers(curve.efforts.size(), {0, 20, "m/s"}), curve.efforts.begin());
    if (!std::ranges::is_sorted(curve.efforts) || curve.efforts.back() == 0) {
        section["efforts"].fail("has to rise; run `mirobridge calibrate motors` again");
    }
    return curve;
}

Value to_value(const SpeedCurve& curve) {
    Value efforts = Value::list();
    for (const double effort : curve.efforts) efforts.push_back(rounded(effort));
    return Value::map({{"breakaway", rounded(curve.breakaway)}, {"efforts", efforts}});
}

WheelModel read_wheel(const Value& value, bool& reversed) {
    const Section section(value, {"reversed", "lag", "friction", "forward", "backward"});
    WheelModel wheel{read_curve(section["forward"]), read_curve(section["backward"])};
    section.read("reversed", reversed);
    section.read("lag", wheel.lag, {0.004, 2, "seconds"});
    section.read("friction", wheel.friction, {0, 5, "m/s"});
    return wheel;
}

Value to_value(const WheelModel& wheel, bool reversed) {
    return Value::map({{"reversed", reversed},
                       {"lag", rounded(wheel.lag.count())},
                       {"friction", rounded(wheel.friction)},
                       {"forward", to_value(wheel.forward)},
                       {"backward", to_value(wheel.backward)}});
}

radio::BodyCalibration read_body(const Value& value) {
    const Section section(value, with_body_keys({"swapped", "axle", "top_throttle", "relative_mass", "forward_traction",
                                                 "backward_traction", "delay", "jitter", "loss", "burst", "shutter",
                                                 "position_noise", "heading_noise", "left", "right"}));
    radio::BodyCalibration body;
    DriveModel& model = body.model;
    section.read("swapped", body.wiring.swapped);
    body.axle = as_pair(section["axle"], {-0.2, 0.2, "metres"});
    read_body_figures(section, model);
    section.read("top_throttle", model.top_throttle, {0.05, 1});
    section.read("relative_mass", model.relative_mass, {0.1, 10});
    section.read("forward_traction", model.forward_traction, {0.1, 10});
    section.read("backward_traction", model.backward_traction, {0.1, 10});
    section.read("delay", body.sensing.delay, {0, 0.5, "seconds"});
    section.read("jitter", body.sensing.jitter, {0, 0.5, "seconds"});
    section.read("loss", body.sensing.loss, {0, 1});
    section.read("burst", body.sensing.burst, {0, 2, "seconds"});
    if (const Value* shutter = section.find("shutter"))
        body.sensing.shutter = as_pair(*shutter, {-0.05, 0.05, "seconds a metre"});
    section.read("position_noise", body.sensing.position_noise, {0, 0.1, "metres"});
    section.read("heading_noise", body.sensing.heading_noise, {0, 1, "radians"});
    model.left = read_wheel(section["left"], body.wiring.left_reversed);
    model.right = read_wheel(section["right"], body.wiring.right_reversed);
    return body;
}

Value to_value(const radio::BodyCalibration& body) {
    const DriveModel& model = body.model;
    Value value = Value::map({{"swapped", body.wiring.swapped},
                              {"axle", Value::list({rounded(body.axle.x), rounded(body.axle.y)})},
                              {"track", rounded(model.track)},
                              {"grip", rounded(model.grip)},
                              {"agility", rounded(model.agility)},
                              {"balance", rounded(model.balance)},
                              {"side_slip", rounded(model.side_slip)},
                              {"top_throttle", rounded(model.top_throttle)},
                              {"relative_mass", rounded(model.relative_mass)},
                              {"forward_traction", rounded(model.forward_traction)},
                              {"backward_traction", rounded(model.backward_traction)},
                              {"delay", rounded(body.sensing.delay.count())},
                              {"loss", rounded(body.sensing.loss)},
                              {"position_noise", rounded(body.sensing.position_noise)},
                              {"heading_noise", rounded(body.sensing.heading_noise)},
                              {"left", to_value(model.left, body.wiring.left_reversed)},
                              {"right", to_value(model.right, body.wiring.right_reversed)}});
    for (const auto& [key, figure] : {std::pair{"skid_friction", model.skid_friction},
                                      {"load_transfer", model.load_transfer},
                                      {"scrub", model.scrub},
                                      {"skid_scrub", model.skid_scrub},
                                      {"understeer", model.understeer},
                                      {"curve_drag", model.curve_drag}}) {
        if (figure != 0) value.set(key, rounded(figure));
    }
    const Sensing& sensing = body.sensing;
    if (sensing.jitter > Seconds(0)) value.set("jitter", rounded(sensing.jitter.count()));
    if (sensing.burst > Seconds(0)) value.set("burst", rounded(sensing.burst.count()));
    if (sensing.shutter != Vec2{})
        value.set("shutter", Value::list({rounded(sensing.shutter.x), rounded(sensing.shutter.y)}));
    if (const std::optional<SpeedLoop>& loop = model.speed_loop) {
        value.set("speed_loop", Value::map({{"feedforward", rounded(loop->feedforward)},
                                            {"integral_time", rounded(loop->integral_time.count())},
                                            {"ramp", rounded(loop->ramp)},
                                            {"free_speed", rounded(loop->free_speed)},
                                            {"stall_acceleration", rounded(loop->stall_acceleration)}}));
    }
    return value;
}

radio::Wiring read_wiring(const Value& value) {
    const Section section(value, {"swapped", "left_reversed", "right_reversed"});
    radio::Wiring wiring;
    section.read("swapped", wiring.swapped);
    section.read("left_reversed", wiring.left_reversed);
    section.read("right_reversed", wiring.right_reversed);
    return wiring;
}

radio::TeamCalibration read_team_calibration(const Value& value) {
    const Section section(value, {"pairing", "bodies", "wirings", "measured_with"});
    radio::TeamCalibration team;
    for (const Value& pair : section.or_nothing("pairing").as_map()) {
        team.pairing[pair.key_as_int(robot_numbers)] = pair.as_int(addresses);
    }
    for (const Value& body : section.or_nothing("bodies").as_map())
        team.bodies[body.key_as_int(addresses)] = read_body(body);
    for (const Value& wiring : section.or_nothing("wirings").as_map())
        team.wirings[wiring.key_as_int(addresses)] = read_wiring(wiring);
    for (const Value& entry : section.or_nothing("measured_with").as_map()) {
        const Section record(entry, {"format", "camera"});
        radio::Dependencies& dependencies = team.dependencies[entry.key_as_int(addresses)];
        record.read("format", dependencies.format);
        record.read("camera", dependencies.camera);
    }
    return team;
}

Value to_value(const radio::TeamCalibration& team) {
    Value value = Value::map({{"pairing", Value::map()}, {"bodies", Value::map()}});
    for (const auto& [number, address] : team.pairing) value.entry("pairing").set(std::to_string(number), address);
    for (const auto& [address, body] : team.bodies) value.entry("bodies").set(std::to_string(address), to_value(body));
    for (const auto& [address, wiring] : team.wirings) {
        value.entry("wirings").set(std::to_string(address), Value::map({{"swapped", wiring.swapped},
                                                                        {"left_reversed", wiring.left_reversed},
                                                                        {"right_reversed", wiring.right_reversed}}));
    }
    for (const auto& [address, record] : team.dependencies) {
        for (const auto& [key, text] : {std::pair{"format", record.format}, {"camera", record.camera}}) {
            if (!text.empty()) value.entry("measured_with").entry(std::to_string(address)).set(key, text);
        }
    }
    return value;
}

}  // namespace

radio::MotorCalibration read_motor_calibration(const Value& value) {
    const Section section(value, {"fronts", "tops", "radio", "opponent_radio"});
    radio::MotorCalibration calibration{read_team_calibration(section.or_nothing("radio")),
                                        read_team_calibration(section.or_nothing("opponent_radio"))};
    const Section fronts(section.or_nothing("fronts"), {"blue", "yellow"});
    const Section tops(section.or_nothing("tops"), {"blue", "yellow"});
    for (const Team team : both_teams) {
        for (const Value& top : tops.or_nothing(name(team)).as_map())
            calibration.tops[{team, top.key_as_int(robot_numbers)}] = top.as_text();
        for (const Value& front : fronts.or_nothing(name(team)).as_map()) {
            calibration.fronts[{team, front.key_as_int(robot_numbers)}] =
                Angle::from_radians(front.as_number({-4, 4, "radians"}));
        }
    }
    return calibration;
}

Value to_value(const radio::MotorCalibration& calibration) {
    Value fronts = Value::map({{"blue", Value::map()}, {"yellow", Value::map()}});
    for (const auto& [id, front] : calibration.fronts) {
        fronts.entry(name(id.team)).set(std::to_string(id.number), rounded(front.radians()));
    }
    Value motors = Value::map({{"fronts", fronts},
                               {"radio", to_value(calibration.own)},
                               {"opponent_radio", to_value(calibration.opponents)}});
    for (const auto& [id, top] : calibration.tops) {
        if (!top.empty()) motors.entry("tops").entry(name(id.team)).set(std::to_string(id.number), top);
    }
    return motors;
}

void update_motor_calibration(const Lab& lab, const std::function<void(radio::MotorCalibration&)>& change,
                              History history) {
    const auto edit = [&](Value& document) {
        Lab current = lab;
        current.calibration = read_calibration(document);
        radio::MotorCalibration motors = current.calibration.motors.get();
        record_missing_dependencies(current, motors);
        change(motors);
        document.set("motors", to_value(motors));
    };
    update_calibration(lab.path, edit, history);
}

}  // namespace mirobridge::config
