#pragma once

#include <string>

#include "sim/flock_experiment.hpp"

namespace mirobridge::flocks {

/// One experiment that has been run.
struct Trial {
    sim::Experiment experiment;
    sim::FlockResult result;
};

/// One line of JSON, with nothing in it that depends on the wall clock.
std::string to_json(const Trial& trial);

/// A table of trials that differ only in their seeds: each figure's mean, standard deviation and range.
std::string summary(std::span<const Trial> trials);

}  // namespace mirobridge::flocks
