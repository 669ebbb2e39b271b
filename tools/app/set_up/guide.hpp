#pragma once

#include "tools/app/set_up/progress.hpp"
#include "tools/app/set_up/tasks.hpp"

namespace mirobridge::set_up {

struct GuideSettings {
    std::string own_lab;  ///< need not exist yet
    std::vector<std::string> overrides;
    /// The folder of a twin, if one is attached. Choosing its camera or its port begins a practice, which is
    /// saved in that folder: its motors must never pass for those of the user's robots.
    std::filesystem::path twin_folder;
    bool practice = false;  ///< carry on with one
};

/// They are called from the guide's thread, also while wheels turn, and must not wait.
struct GuideObservers {
    std::function<void(const Progress&)> show;
    std::function<void(const vision::View&)> show_picture;
};

/// Set-up, in place of play: it has the camera and the radio to itself, and does one task at a time. A request to stop
/// ends the task in hand and drops those that wait. Gives the lab file that it ended on, or nothing if the user quit.
std::optional<std::string> run_guide(const GuideSettings& settings, Tasks& tasks, const runtime::Requests& requests,
                                     const GuideObservers& observers);

}  // namespace mirobridge::set_up
