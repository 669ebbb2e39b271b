#pragma once

#include <map>

#include "core/world/observation.hpp"
#include "radio/link/link_update.hpp"
#include "tools/app/runtime/health.hpp"
#include "tools/app/runtime/roster.hpp"

namespace mirobridge::runtime {

/// Adds up what happens in each second of the wall clock.
class HealthMeter {
public:
    void count_frame() { ++sums_.frames; }
    void count_step(const Observation& seen, const StageTimes& times);

    /// Whether a second has passed since the figures were last renewed.
    bool is_due(Seconds now);
    /// `counters` are those of `links`, or none. `telemetry` is the latest of each robot.
    void renew(Seconds now, const std::vector<TeamLink>& links, const std::vector<radio::LinkCounters>& counters,
               const std::map<RobotId, radio::Telemetry>& telemetry, Health& health);

    double visibility(RobotId id) const { return visibility_[id]; }

private:
    struct Sums {
        int frames = 0;
        int steps = 0;
        StageTimes total;
        StageTimes worst;
        PerRobot<int> sightings;
    };

    LinkHealth link_health(const TeamLink& link, const radio::LinkCounters& counters, Seconds elapsed);
    std::optional<double> frames_lost(const TeamLink& link, const std::map<RobotId, radio::Telemetry>& telemetry);

    std::optional<Seconds> start_;
    Sums sums_;
    PerRobot<double> visibility_;
    PerTeam<radio::LinkCounters> counters_;          ///< at the start of this second
    PerRobot<std::optional<unsigned>> lost_frames_;  ///< the same
};

}  // namespace mirobridge::runtime
