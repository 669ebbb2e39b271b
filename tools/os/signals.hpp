#pragma once

#include <functional>

// After a signal that asks to quit, output that a full pipe does not take within a second is dropped, so that the
// program can end.
namespace mirobridge::os {

/// Returns a test for whether SIGINT or SIGTERM has come since. A second signal ends the program at once.
std::function<bool()> catch_interruption();

/// The same, for work whose ordinary end is a signal. SIGHUP and SIGPIPE count too, and none ends the program.
std::function<bool()> catch_every_interruption();

/// While one exists, SIGINT, SIGTERM, SIGHUP and SIGQUIT ask to quit. Another, two seconds later, ends the program.
class QuitSignals {
public:
    QuitSignals();
    QuitSignals(const QuitSignals&) = delete;
    QuitSignals& operator=(const QuitSignals&) = delete;
    ~QuitSignals();

    /// Each is true once for the signals that have come since it was last asked.
    static bool take_quit();
    static bool take_continue();
};

}  // namespace mirobridge::os
