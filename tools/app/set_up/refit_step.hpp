#pragma once

#include "config/lab.hpp"
#include "sim/refit.hpp"

// What `calibrate ball` and `calibrate play` share.
namespace mirobridge::set_up {

/// Stores the parts that changed, in one step. Figures that were not measured are left to the lab's `physics`.
void save_refit(const config::Lab& lab, const sim::Refit& refit);

/// A line or two for each part: what changed, or why it did not.
std::string describe(const sim::Refit& refit);

}  // namespace mirobridge::set_up
