#pragma once

#include "sim/model_parts.hpp"

namespace mirobridge::sim {

/// What became of one part of the model.
struct PartRefit {
    enum class Verdict {
        too_little_play,
        kept,  ///< the new fit did not predict better
        changed,
    };
    struct Figure {
        std::string name;
        double before = 0;
        double after = 0;
        std::optional<RobotId> robot;  ///< if it is a factor on a figure of that robot
    };

    ModelPart part;
    Verdict verdict = Verdict::too_little_play;
    std::size_t episodes = 0;
    std::size_t needed = 0;
    // In metres: the median miss in the episodes on which it was checked, with the old and with the new fit.
    double miss_before = 0;
    double miss_after = 0;
    std::vector<Figure> figures;  ///< of the new fit
    std::string difference;       ///< in words, if the lab clearly differs from the old model here
};

struct Refit {
    Setup setup;  ///< with the parts that changed
    std::vector<PartRefit> parts;

    bool has_changes() const;
};

struct RefitOptions {
    bool motors = true;  ///< of the robots that are calibrated
    /// Fits to two thirds of the play, and checks on the rest. Otherwise all of it serves for both.
    bool hold_out = true;
    bool alike = false;  ///< all robots have one model with a speed loop, and it is fitted to all of their play
};

/// Fits the simulator to recorded play, by restarting it at each episode. A part is changed only if that predicts
/// better than before.
Refit refit(const PlayLog& log, const std::vector<Episode>& episodes, const Setup& setup, RefitOptions options = {});

}  // namespace mirobridge::sim
