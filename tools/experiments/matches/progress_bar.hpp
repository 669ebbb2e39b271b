#pragma once

#include <chrono>

#include "tools/os/clock.hpp"

namespace mirobridge::matches {

/// On standard error: a bar that is redrawn on a terminal, and a line for each tenth in a log.
class ProgressBar {
public:
    explicit ProgressBar(int games);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { clear(); }

    /// Makes way for a line of results.
    void clear() const;
    void advance();

private:
    void draw() const;

    int games_;
    int done_ = 0;
    bool on_terminal_;
    Seconds start_ = wall_time();
};

}  // namespace mirobridge::matches
