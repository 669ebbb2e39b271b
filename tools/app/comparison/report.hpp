#pragma once

#include "core/fit/incidents.hpp"
#include "sim/comparison.hpp"
#include "tools/app/comparison/recorded_play.hpp"

namespace mirobridge::comparison {

/// An episode in which the simulator was far off.
struct Moment {
    Episode::Kind kind = Episode::Kind::driving;
    Seconds time{};   ///< in the recording
    double miss = 0;  ///< m
    std::string who;
    std::vector<sim::Track> tracks;
};

/// Something in the lab that the model has wrong.
struct Finding {
    std::string part;  ///< "floor", "walls", "strikes", "pushes", "motors" or "other"
    std::optional<RobotId> robot;
    std::string text;
    std::string cure;
};

/// Where and how the simulator and the field differ.
struct Report {
    std::string name;
    Field field;
    Seconds played{};
    std::vector<sim::SituationError> situations;
    std::vector<Finding> findings;
    std::vector<Moment> worst;
    std::vector<Incident> stalls;
    std::vector<Incident> lost_sightings;

    /// One sentence, for when there are no findings.
    std::string verdict() const;
};

/// The causes are found by refitting each part of the model, which takes a few seconds.
Report make_report(const RecordedPlay& play);

std::string to_text(const Report& report);
std::string to_json(const Report& report);
/// One file that needs no other, and runs no script.
std::string to_html(const Report& report);

/// "blue 1", or "the ball".
std::string subject_of(const Incident& incident);

}  // namespace mirobridge::comparison
