#include "tools/experiments/matches/progress_bar.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

#include "core/time.hpp"
#include "tools/os/clock.hpp"

namespace mirobridge::matches {

ProgressBar::ProgressBar(int games) : games_(games), on_terminal_(::isatty(STDERR_FILENO) != 0) {
    if (on_terminal_ && games_ > 0) draw();
}

void ProgressBar::clear() const {
    if (on_terminal_) std::fputs("\r\x1b[K", stderr);
}

void ProgressBar::advance() {
    ++done_;
    if (on_terminal_ || 10L * done_ / games_ != 10L * (done_ - 1) / games_) draw();
}

void ProgressBar::draw() const {
    constexpr long width = 30;
    std::string line =
        fmt::format("[{:<{}}] {} of {} games", std::string(width * done_ / games_, '#'), width, done_, games_);
    if (done_ > 0 && done_ < games_) {
        const Seconds spent = wall_time() - start_;
        const auto left = static_cast<long>(spent.count() * (games_ - done_) / done_);
        line += fmt::format(", {}:{:02} left", left / 60, left % 60);
    }
    clear();
    std::fputs((on_terminal_ ? line : line + "\n").c_str(), stderr);
}

}  // namespace mirobridge::matches
