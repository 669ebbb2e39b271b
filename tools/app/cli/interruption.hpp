#pragma once

#include <atomic>
#include <csignal>
#include <functional>

#include "tools/app/runtime/full_output.hpp"

namespace mirobridge::cli {

/// Returns a test for whether SIGINT or SIGTERM has come since. A second signal ends the program at once.
inline std::function<bool()> catch_interruption() {
    static std::atomic<bool> interrupted{false};
    struct sigaction action {};
    action.sa_handler = [](int /*number*/) {
        interrupted = true;
        runtime::stop_waiting_for_full_output();
    };
    action.sa_flags = SA_RESTART | SA_RESETHAND;
    for (const int number : {SIGINT, SIGTERM}) ::sigaction(number, &action, nullptr);
    return [] { return interrupted.load(); };
}

}  // namespace mirobridge::cli
