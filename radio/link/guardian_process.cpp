#include "radio/link/guardian_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "core/error.hpp"

namespace mirobridge::radio {
namespace {

constexpr Seconds longest_exit{10};

/// Returns an error number, or 0.
int spawn(pid_t& pid, std::vector<std::string>& command, int socket) {
    posix_spawn_file_actions_t files{};
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, socket, STDIN_FILENO);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);

    sigset_t blocked{};
    sigemptyset(&blocked);
    for (const int signal : {SIGINT, SIGQUIT, SIGHUP, SIGTERM, SIGTSTP, SIGTTIN, SIGTTOU, SIGPIPE}) {
        sigaddset(&blocked, signal);
    }
    posix_spawnattr_t attributes{};
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);

    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& argument : command) {
        arguments.push_back(argument.data());
    }
    arguments.push_back(nullptr);
    const int error = posix_spawn(&pid, arguments.front(), &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

}  // namespace

GuardianProcess::GuardianProcess(std::vector<std::string> command, const Setup& setup) {
    const auto fail = [&](int error) {
        throw Error(fmt::format("the radio's guardian, {}, cannot be started: {}", command.at(0),
                                std::generic_category().message(error)));
    };
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        fail(errno);
    }
    conversation_.emplace(ends[0]);
    const int error = conversation_->say(setup) ? spawn(pid_, command, ends[1]) : errno;
    ::close(ends[1]);
    if (error != 0) {
        fail(error);
    }
}

GuardianProcess::~GuardianProcess() {
    conversation_->say_no_more();
    ::kill(pid_, SIGCONT);
    // With no event asked for, this waits until the other end is closed.
    if (killed_ || !conversation_->wait_for(0, longest_exit)) {
        ::kill(pid_, SIGKILL);
    }
    while (::waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
    }
}

void GuardianProcess::kill() {
    killed_ = true;
    ::kill(pid_, SIGKILL);
}

}  // namespace mirobridge::radio
