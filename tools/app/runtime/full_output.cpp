#include "tools/app/runtime/full_output.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <string_view>

// All of this runs in signal handlers, so it uses only system calls.
namespace mirobridge::runtime {
namespace {

bool discard_if_full(int output) {
    pollfd room{output, POLLOUT, 0};
    if (::poll(&room, 1, 0) != 0) return false;
    const int nowhere = ::open("/dev/null", O_WRONLY | O_CLOEXEC);
    const bool replaced = ::dup2(nowhere, output) == output;
    ::close(nowhere);
    return replaced;
}

/// A write that is interrupted starts again, on whatever its descriptor now is.
void interrupt_all_threads() {
    const int threads = ::open("/proc/self/task", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    alignas(dirent64) std::array<char, 4096> entries{};
    for (ssize_t size = 0; (size = ::getdents64(threads, entries.data(), entries.size())) > 0;) {
        for (const char* next = entries.data(); next < entries.data() + size;) {
            const auto* entry = reinterpret_cast<const dirent64*>(next);
            const std::string_view name = entry->d_name;
            pid_t thread = 0;
            std::from_chars(name.begin(), name.end(), thread);
            if (thread > 0) ::tgkill(::getpid(), thread, SIGALRM);
            next += entry->d_reclen;
        }
    }
    ::close(threads);
}

void on_alarm(int /*number*/) {
    const int interrupted_errno = errno;
    const bool output = discard_if_full(STDOUT_FILENO);
    if (discard_if_full(STDERR_FILENO) || output) interrupt_all_threads();
    ::alarm(1);
    errno = interrupted_errno;
}

}  // namespace

void stop_waiting_for_full_output() {
    struct sigaction action {};
    action.sa_handler = on_alarm;
    action.sa_flags = SA_RESTART;
    struct sigaction before {};
    ::sigaction(SIGALRM, &action, &before);
    // Repeated signals must not put the first look off.
    if (before.sa_handler != on_alarm) ::alarm(1);
}

}  // namespace mirobridge::runtime
