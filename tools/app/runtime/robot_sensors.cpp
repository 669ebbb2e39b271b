#include "tools/app/runtime/robot_sensors.hpp"

#include <utility>

namespace mirobridge::runtime {
namespace {

constexpr Seconds longest_silence{0.25};
constexpr Seconds longest_start{4};

std::string silence_of(RobotId id) {
    return name(id) +
           " does not say what its sensors read; check that it is on, runs the mBot firmware, and has both "
           "sensors plugged in, then arm again";
}

}  // namespace

RobotSensors::RobotSensors(const Roster& roster, bool reckon)
    : field_(roster.setup.field), scene_(roster.setup.scene), reckon_(reckon) {
    for (const TeamLink& link : roster.links) {
        for (const BodyAssignment& assignment : link.robots) {
            const SceneRobot* robot = link.settings.polls_sensors ? scene_->find(assignment.id) : nullptr;
            if (robot == nullptr) continue;
            robots_.emplace(robot->id,
                            Robot{{roster.setup.bodies[robot->id].model, roster.setup.sensing.delay, *robot}});
        }
    }
}

void RobotSensors::hear(RobotId id, const Readings& readings) {
    const auto robot = robots_.find(id);
    if (robot == robots_.end()) return;
    robot->second.readings = readings;
    robot->second.fresh = true;
    robot->second.awaited = false;
}

void RobotSensors::sent(RobotId id, Throttle throttle) {
    const auto robot = robots_.find(id);
    if (robot == robots_.end()) return;
    robot->second.reckoning.sent(throttle);
    robot->second.awaited = true;
}

bool RobotSensors::all_answered() const {
    return std::ranges::none_of(robots_, [](const auto& entry) { return entry.second.awaited; });
}

void RobotSensors::add_to(Observation& observation, Report& report) {
    observation.reckoned = reckon_;
    if (!first_tick_) first_tick_ = observation.time;
    for (auto& [id, robot] : robots_) {
        if (std::exchange(robot.fresh, false)) robot.heard_at = observation.time;
        const bool silent =
            observation.time > (robot.heard_at ? *robot.heard_at + longest_silence : *first_tick_ + longest_start);
        if (silent && !robot.reported) report.faults.push_back(silence_of(id));
        robot.reported = silent;
        if (silent || !robot.heard_at) continue;
        observation.readings.push_back({id, robot.readings});
        if (reckon_)
            observation.robots.push_back(
                {id, robot.reckoning.advance(observation.time, robot.readings, *scene_, field_)});
    }
}

}  // namespace mirobridge::runtime
