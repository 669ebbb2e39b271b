#pragma once

#include "config/lab.hpp"
#include "core/world/ball_model.hpp"
#include "tools/app/set_up/step_observer.hpp"

// What `calibrate ball` and the console's set-up share.
namespace mirobridge::set_up {

struct BallOutcome {
    BallModel model;
    std::size_t rolls = 0;
    std::size_t bounces = 0;
};

/// Watches rolls until there are enough, `limit` is up, the video ends or the user has had enough, and saves the fit.
/// Throws an `Error`, with nothing changed, if it saw too few.
BallOutcome calibrate_ball(const config::Lab& lab, Seconds limit, const std::function<bool()>& has_had_enough,
                           const StepObserver& observer);

}  // namespace mirobridge::set_up
