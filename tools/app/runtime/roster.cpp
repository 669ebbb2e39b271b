#include "tools/app/runtime/roster.hpp"

#include <fmt/core.h>

#include <functional>
#include <set>

#include "config/camera_calibration.hpp"
#include "config/dependencies.hpp"
#include "config/scene_file.hpp"
#include "core/error.hpp"
#include "core/statistics.hpp"
#include "core/world/mbot.hpp"
#include "radio/format/throttle_step.hpp"

namespace mirobridge::runtime {
namespace {

/// A full team, and the numbers that were taught unless those are a whole printed set. In a scene, its own.
std::set<int> numbers_in_play(const config::Lab& lab, Team team) {
    std::set<int> numbers;
    if (lab.scene) {
        for (const SceneRobot& robot : lab.scene->scene.robots) {
            if (robot.id.team == team) numbers.insert(robot.id.number);
        }
        if (!numbers.empty()) return numbers;
    }
    for (const RobotId id : config::taught_robots(lab)) {
        if (id.team == team) numbers.insert(id.number);
    }
    if (std::ssize(numbers) > lab.field.robots_per_team + 2) numbers.clear();
    for (int number = 0; number < lab.field.robots_per_team; ++number) numbers.insert(number);
    return numbers;
}

std::map<int, int> address_by_number(const config::Lab& lab, const config::LabRadio& radio,
                                     const radio::TeamCalibration& known) {
    std::map<int, int> addresses = radio.roster;
    const auto claim = [&](int number, int address) {
        const bool taken = std::ranges::any_of(addresses, [&](const auto& pair) { return pair.second == address; });
        if (!taken && can_reach(radio.link, address)) addresses.emplace(number, address);
    };
    for (const auto& [number, address] : known.pairing) claim(number, address);
    for (const int number : numbers_in_play(lab, radio.link.team)) claim(number, number);
    return addresses;
}

/// A format that names speeds says what full throttle means.
DriveModel typical_model(DriveModel model, const radio::Format& format) {
    if (!format.full_speed) return model;
    for (WheelModel* wheel : {&model.left, &model.right})
        wheel->forward = wheel->backward = SpeedCurve::straight(*format.full_speed);
    return model;
}

StaleRobot stale_robot(const config::Lab& lab, const BodyAssignment& robot, const config::Staleness& staleness) {
    const bool is_driven = staleness.extent == config::Staleness::Extent::model;
    return {robot.id, is_driven,
            fmt::format("the calibration of {} is stale: {}. {}; run `mirobridge calibrate motors --lab {} --arm{}{}`",
                        name(robot.id), staleness.cause,
                        is_driven ? "It drives as if it had no motor model" : "The real robot is not driven", lab.path,
                        robot.id.team == lab.team ? "" : " --opponents", is_driven ? "" : " --pair-only")};
}

/// Fills in which way its wheels and its top are turned.
void hook_up(BodyAssignment& robot, const radio::TeamCalibration& known, const std::map<RobotId, Angle>& fronts) {
    if (const auto front = fronts.find(robot.id); front != fronts.end()) robot.mount.front = front->second;
    if (const auto body = known.bodies.find(robot.address); body != known.bodies.end()) {
        robot.wiring = body->second.wiring;
        robot.mount.axle = body->second.axle;
    } else if (const auto wiring = known.wirings.find(robot.address); wiring != known.wirings.end()) {
        // With no model either end can be the front, so it is the one nearer to the front that is taught now.
        const bool turned = robot.mount.front.size() > pi / 2;
        robot.wiring = turned ? wiring->second.turned() : wiring->second;
        if (turned) robot.mount.front = robot.mount.front + Angle::half_turn();
    }
}

void add_team(Roster& roster, const config::Lab& lab, const config::LabRadio& radio,
              const radio::MotorCalibration& motors, const radio::TeamCalibration& known) {
    using enum config::Staleness::Extent;
    TeamLink& link = roster.links.emplace_back(TeamLink{radio.link});
    const double step = radio::throttle_step(radio.link.format);
    const std::map<int, int> addresses = address_by_number(lab, radio, known);
    for (const auto& [number, address] : addresses) {
        BodyAssignment robot{{radio.link.team, number}, address};
        Body& body = roster.setup.bodies[robot.id];
        body = {typical_model(roster.setup.bodies[robot.id].model, radio.link.format), false, step};
        link.settings.addresses.push_back(address);
        const config::Staleness staleness =
            config::staleness_of(lab, motors, known, radio.link.format, robot.id, address);
        if (staleness.extent != none) link.stale.push_back(stale_robot(lab, robot, staleness));
        if (staleness.extent == direction) continue;
        if (staleness.extent == none && known.bodies.contains(address))
            body = {known.bodies.at(address).model, true, step};
        hook_up(robot, known, motors.fronts);
        body.centre = -robot.mount.axle;
        link.robots.push_back(robot);
    }

    // After a calibration of part of a shuffled team, some tops and as many bodies are left over.
    std::vector<int> spare;
    for (int number = 0; number < lab.field.robots_per_team && !lab.scene; ++number) {
        if (!can_reach(radio.link, number)) continue;
        if (!addresses.contains(number)) link.unpaired.push_back(number);
        if (std::ranges::count(link.settings.addresses, number) == 0) spare.push_back(number);
    }
    if (!link.unpaired.empty())
        link.settings.addresses.insert(link.settings.addresses.end(), spare.begin(), spare.end());
}

/// Camera and radio are shared, so each body's calibration measured the same things.
Sensing typical_sensing(const config::Lab& lab, radio::TeamCalibration team, const radio::Format& format) {
    std::erase_if(team.bodies, [&](const auto& body) { return !config::model_holds(lab, team, format, body.first); });
    if (team.bodies.empty()) return lab.physics.sensing;
    const auto median_of = [&](auto figure) {
        std::vector<double> values;
        for (const auto& [address, body] : team.bodies) values.push_back(figure(body.sensing));
        return median(values);
    };
    const auto median_time = [&](Seconds Sensing::*time) {
        return Seconds(median_of([&](const Sensing& sensing) { return (sensing.*time).count(); }));
    };
    return {median_time(&Sensing::delay),
            median_of(std::mem_fn(&Sensing::position_noise)),
            median_of(std::mem_fn(&Sensing::heading_noise)),
            median_of(std::mem_fn(&Sensing::loss)),
            median_time(&Sensing::jitter),
            median_time(&Sensing::burst),
            {median_of([](const Sensing& sensing) { return sensing.shutter.x; }),
             median_of([](const Sensing& sensing) { return sensing.shutter.y; })}};
}

void add_scene(Roster& roster, const config::SceneFile& file) {
    Setup& setup = roster.setup;
    setup.scene = std::make_shared<const Scene>(file.scene);
    setup.ball.floor_bounce = file.ball.floor_bounce.value_or(setup.ball.floor_bounce);
    setup.ball.friction = file.ball.friction.value_or(setup.ball.friction);
    setup.ball.mass = file.ball.mass.value_or(setup.ball.mass);
    for (const SceneRobot& robot : file.scene.robots) {
        if (robot.kind != RobotKind::mbot) continue;
        if (!setup.bodies[robot.id].calibrated) setup.bodies[robot.id].model = mbot_drive();
        for (TeamLink& link : roster.links)
            link.settings.polls_sensors |= link.settings.team == robot.id.team && link.settings.format.sensors;
    }
}

}  // namespace

std::vector<radio::LinkSettings> settings_of(const std::vector<TeamLink>& links) {
    std::vector<radio::LinkSettings> settings;
    std::ranges::transform(links, std::back_inserter(settings), &TeamLink::settings);
    return settings;
}

Roster make_roster(const config::Lab& lab) {
    const radio::MotorCalibration motors = lab.calibration.motors.get();
    const config::LabRadio own = lab.radio;
    Roster roster{{.field = lab.field,
                   .ball = lab.calibration.ball.get(),
                   .sensing = typical_sensing(lab, motors.own, own.link.format),
                   .control = lab.control,
                   .blue_side = lab.team == Team::blue ? lab.side : other(lab.side),
                   .contacts = lab.calibration.contacts.get()}};
    const std::optional<config::PhysicsFile::Opponent>& opponent = lab.physics.opponent;
    for (int number = 0; number < max_robots_per_team; ++number) {
        roster.setup.bodies[{lab.team, number}].model = lab.calibration.robot.get();
        roster.setup.bodies[{other(lab.team), number}].model = opponent ? opponent->model : lab.calibration.robot.get();
    }
    add_team(roster, lab, own, motors, motors.own);
    if (const auto radio = lab.opponent_radio) add_team(roster, lab, *radio, motors, motors.opponents);

    for (int number = 0; number < max_robots_per_team; ++number) {
        Body& body = roster.setup.bodies[{other(lab.team), number}];
        if (opponent) body.model.relative_mass = opponent->mass / roster.setup.ball.robot_mass;
        // Opponents with no radio are only ever simulated. Unless they are described, they are copies of the lab's own
        // robots, for an even match.
        if (!opponent && roster.links.size() == 1) body = roster.setup.bodies[{lab.team, number}];
    }
    if (lab.scene) add_scene(roster, *lab.scene);
    return roster;
}

}  // namespace mirobridge::runtime
