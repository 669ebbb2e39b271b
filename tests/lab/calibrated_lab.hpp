#pragma once

#include "core/fit/play_log.hpp"
#include "core/loop/setup.hpp"
#include "radio/calibration/body_calibration.hpp"
#include "tools/testbed/twin/emulated_lab.hpp"

namespace mirobridge::test {

/// A twin on poses without video, whose blue robots have had their motors calibrated.
class CalibratedLab {
public:
    explicit CalibratedLab(const twin::LabSettings& lab);

    struct Game {
        PlayLog log;
        int goals = 0;
        Seconds played{};  ///< without the restarts
    };

    /// What `calibrate ball --arm` does. Each `seed` gives other strikes.
    PlayLog drill(std::uint64_t seed) const;
    /// The built-in team against robots that stand. After a goal, all are put in their places as in the simulator.
    Game play(Seconds duration) const;

    twin::LabSettings settings;  ///< of the next drill or game
    Setup setup;

private:
    void move_to_axles(Observation& picture) const;

    PerRobot<radio::Mount> mounts_;
};

}  // namespace mirobridge::test
