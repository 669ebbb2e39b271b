#include "tools/os/signals.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <ctime>
#include <optional>
#include <string_view>

#include "tools/os/file_descriptor.hpp"

namespace mirobridge::os {
// All of this runs in signal handlers, so it uses only system calls.
namespace {

constexpr std::array handled_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGCONT};

std::atomic<bool> interrupted{false};
std::atomic<bool> signalled_to_quit{false};
std::atomic<bool> continued{false};
std::atomic<std::time_t> first_asked_to_quit{0};
std::optional<termios> terminal_modes;

bool discard_if_full(int output) {
    pollfd room{output, POLLOUT, 0};
    if (::poll(&room, 1, 0) != 0) return false;
    const FileDescriptor nowhere(::open("/dev/null", O_WRONLY | O_CLOEXEC));
    return ::dup2(nowhere.number(), output) == output;
}

/// A write that is interrupted starts again, on whatever its descriptor now is.
void interrupt_all_threads() {
    const FileDescriptor threads(::open("/proc/self/task", O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    alignas(dirent64) std::array<char, 4096> entries{};
    for (ssize_t size = 0; (size = ::getdents64(threads.number(), entries.data(), entries.size())) > 0;) {
        for (const char* next = entries.data(); next < entries.data() + size;) {
            const auto* entry = reinterpret_cast<const dirent64*>(next);
            const std::string_view name = entry->d_name;
            pid_t thread = 0;
            std::from_chars(name.begin(), name.end(), thread);
            if (thread > 0) ::tgkill(::getpid(), thread, SIGALRM);
            next += entry->d_reclen;
        }
    }
}

void on_alarm(int /*number*/) {
    const int interrupted_errno = errno;
    const bool output = discard_if_full(STDOUT_FILENO);
    if (discard_if_full(STDERR_FILENO) || output) interrupt_all_threads();
    ::alarm(1);
    errno = interrupted_errno;
}

void stop_waiting_for_full_output() {
    struct sigaction action {};
    action.sa_handler = on_alarm;
    action.sa_flags = SA_RESTART;
    struct sigaction before {};
    ::sigaction(SIGALRM, &action, &before);
    // Repeated signals must not put the first look off.
    if (before.sa_handler != on_alarm) ::alarm(1);
}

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
    if (number != SIGCONT) {
        stop_waiting_for_full_output();
        leave_if_asked_before();
    }
    (number == SIGCONT ? continued : signalled_to_quit) = true;
    errno = interrupted_errno;
}

void on_interruption(int /*number*/) {
    interrupted = true;
    stop_waiting_for_full_output();
}

}  // namespace

std::function<bool()> catch_interruption() {
    struct sigaction action {};
    action.sa_handler = on_interruption;
    action.sa_flags = SA_RESTART | SA_RESETHAND;
    for (const int number : {SIGINT, SIGTERM}) ::sigaction(number, &action, nullptr);
    return [] { return interrupted.load(); };
}

std::function<bool()> catch_every_interruption() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) std::signal(number, on_interruption);
    return [] { return interrupted.load(); };
}

QuitSignals::QuitSignals() {
    if (termios modes{}; ::tcgetattr(STDIN_FILENO, &modes) == 0) terminal_modes = modes;
    first_asked_to_quit = 0;
    signalled_to_quit = continued = false;
    for (const int number : handled_signals) std::signal(number, on_signal);
    // A closed terminal or FIFO, or a file at its size limit, must not end the program before it has stopped the
    // wheels.
    for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);
}

QuitSignals::~QuitSignals() {
    for (const int number : handled_signals) std::signal(number, SIG_DFL);
}

bool QuitSignals::take_quit() {
    return signalled_to_quit.exchange(false);
}

bool QuitSignals::take_continue() {
    return continued.exchange(false);
}

}  // namespace mirobridge::os
