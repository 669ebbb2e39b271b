#pragma once

#include "tools/set_up/progress.hpp"
#include "tools/set_up/tasks.hpp"

namespace mirobridge::set_up {

struct GuideSettings {
    std::string lab_path;  ///< need not exist yet
    std::vector<std::string> overrides;
    Folders folders;  ///< where to look for equipment, the lab file's first
};

/// They are called from the guide's thread, also while wheels turn, and must not wait.
struct GuideAudience {
    std::function<void(const Progress&)> show;
    std::function<void(const wiring::View&)> show_picture;
};

/// Set-up, in place of play: it has the camera and the radio to itself, and does one task at a time. A request to stop
/// ends the task in hand and drops those that wait. False if the user quit, and true for `Finish`.
bool run_guide(const GuideSettings& settings, Tasks& tasks, const wiring::Requests& requests,
               const GuideAudience& audience);

}  // namespace mirobridge::set_up
