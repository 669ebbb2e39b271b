#include "tools/wiring/requests.hpp"

#include <fcntl.h>
#include <termios.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <ctime>
#include <string>

#include "core/error.hpp"

namespace mirobridge::wiring {
namespace {

constexpr std::array handled_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGCONT};

std::atomic<const Requests*> receiver{nullptr};

std::atomic<std::time_t> first_asked_to_quit{0};
std::optional<termios> terminal_modes;

/// A loop that hangs never reads the first request. The guardian has stopped the wheels by now.
void leave_if_asked_before() {
    const std::time_t now = std::time(nullptr);
    std::time_t first = 0;
    if (first_asked_to_quit.compare_exchange_strong(first, now) || now - first < 2) return;
    constexpr std::string_view message = "mirobridge: the loop does not answer, as when a strategy hangs; leaving\n";
    [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, message.data(), message.size());
    if (terminal_modes && ::tcgetpgrp(STDIN_FILENO) == ::getpgrp())
        ::tcsetattr(STDIN_FILENO, TCSANOW, &*terminal_modes);
    ::_exit(1);
}

void on_signal(int number) {
    const int interrupted_errno = errno;
    if (number != SIGCONT) leave_if_asked_before();
    if (const Requests* requests = receiver) requests->post(number == SIGCONT ? Request::resumed : Request::quit);
    errno = interrupted_errno;
}

}  // namespace

Requests::Requests() {
    if (::pipe2(pipe_.data(), O_NONBLOCK | O_CLOEXEC) != 0)
        throw Error(std::string("cannot make a pipe: ") + std::strerror(errno));
    if (termios modes{}; ::tcgetattr(STDIN_FILENO, &modes) == 0) terminal_modes = modes;
    first_asked_to_quit = 0;
    receiver = this;
    for (const int number : handled_signals) std::signal(number, on_signal);
    // A closed terminal or FIFO must not end the program before it has stopped the wheels.
    std::signal(SIGPIPE, SIG_IGN);
}

Requests::~Requests() {
    for (const int number : handled_signals) std::signal(number, SIG_DFL);
    receiver = nullptr;
    for (const int end : pipe_) ::close(end);
}

void Requests::post(Request request) const {
    // The pipe holds 65536 requests, and is emptied every cycle.
    [[maybe_unused]] const ssize_t written = ::write(pipe_[1], &request, 1);
}

std::optional<Request> Requests::take() const {
    Request request{};
    if (::read(pipe_[0], &request, 1) != 1) return std::nullopt;
    return request;
}

}  // namespace mirobridge::wiring
