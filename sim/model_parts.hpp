#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/fit/episodes.hpp"
#include "core/fit/least_squares.hpp"

namespace mirobridge::sim {

/// A number of the model that a fit may change.
struct Parameter {
    std::string name;
    Unknown unknown;    ///< its value now, and its bounds
    double spread = 0;  ///< how far from that it is likely to be, which holds it where the play says nothing of it
    /// Sets it in a copy of the setup that it was taken from.
    std::function<void(Setup&, double)> set;
    std::optional<RobotId> robot;  ///< if it is a factor on a figure of that robot
};

/// A part of the model that one thing in the lab decides, and that is changed or kept as a whole.
struct ModelPart {
    /// `robots` is the drive of robots that are all alike.
    enum class Kind { motors, floor, walls, strikes, pushes, robots };

    Kind kind = Kind::floor;
    std::vector<RobotId> robots;  ///< the one whose motors it is, or those that push

    /// "the floor", "the motors of blue 1".
    std::string name() const;
    /// So many of the episodes that it needs: "3 rebounds".
    std::string evidence(std::size_t count) const;
    bool is_tested_by(const Episode& episode) const;
    /// Whether it bears on an episode that does not test it, and that must not get worse.
    bool bears_on(const Episode& episode) const;
    /// The fewest testing episodes from which it is fitted.
    std::size_t least_episodes() const;
    std::vector<Parameter> parameters(const Setup& setup) const;
    /// In words, if it differs by more than it does from one good calibration to the next. Otherwise empty.
    std::string difference(const Setup& before, const Setup& after) const;
};

}  // namespace mirobridge::sim
