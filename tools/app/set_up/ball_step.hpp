#pragma once

#include "config/lab.hpp"
#include "sim/refit.hpp"
#include "tools/app/runtime/requests.hpp"
#include "tools/app/set_up/step_observer.hpp"

// What `calibrate ball` and the console's set-up share.
namespace mirobridge::set_up {

/// Watches rolls by hand until there are enough, `limit` is up, the video ends or the user has had enough, and saves
/// the fit. Throws an `Error`, with nothing changed, if it saw too few.
sim::Refit calibrate_ball_by_hand(const config::Lab& lab, Seconds limit, const std::function<bool()>& has_had_enough,
                                  const StepObserver& observer);

/// Arms the lab's calibrated robots, lets them strike the ball and push each other, and saves the fit. Any fault, and
/// any request to stop or quit, stops the wheels and throws an `Error`, with nothing changed.
sim::Refit calibrate_ball_by_robot(const config::Lab& lab, const runtime::Requests& requests,
                                   const StepObserver& observer);

}  // namespace mirobridge::set_up
