#pragma once

#include "core/loop/loop.hpp"
#include "core/strategy/figure_eight.hpp"
#include "radio/calibration/calibrate_body.hpp"
#include "tests/lab/direct_lab.hpp"

namespace mirobridge::test {

/// How well a robot followed a figure of eight.
struct EightResult {
    double error = 0;   ///< m, RMS
    double speed = 0;   ///< m/s
    double shadow = 0;  ///< m
};

/// One correctly wired body of the twin, calibrated without video among the others of a full field.
struct CalibratedRobot {
    explicit CalibratedRobot(const twin::LabSettings& lab, int body = 0);

    /// Plays it alone, as blue 0. `watch` gets the truth after each cycle. Returns what the user was told.
    std::string play(Strategy& strategy, Seconds duration,
                     const std::function<void(const Loop&, const World&)>& watch) const;
    EightResult drive_eight(FigureEight eight) const;

    twin::LabSettings alone;  ///< the lab with nothing else on the field
    radio::BodyReport report;
    Setup setup;
    Seconds took{};
    twin::LinkCounts link;    ///< what really became of its frames meanwhile
    double nearest_wall = 0;  ///< m from its centre, or another robot's
    double nearest_robot = 0;
};

}  // namespace mirobridge::test
