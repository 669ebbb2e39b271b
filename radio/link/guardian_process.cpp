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
#include "radio/link/guardian.hpp"

namespace mirobridge::radio {
namespace {

constexpr Seconds longest_exit{10};

}  // namespace

GuardianProgram::GuardianProgram(std::string path)
    : path_(std::move(path)), file_(::open(path_.c_str(), O_PATH | O_CLOEXEC)) {
    if (file_ < 0) fail(errno);
}

GuardianProgram::~GuardianProgram() {
    ::close(file_);
}

void GuardianProgram::fail(int error) const {
    throw Error(fmt::format("the radio's guardian, {}, cannot be started ({}); build or install mirobridge again",
                            path_, std::generic_category().message(error)));
}

pid_t GuardianProgram::start(int socket) const {
    constexpr int own_file = 3;
    posix_spawn_file_actions_t files{};
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, socket, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, file_, own_file);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&files, own_file + 1);

    sigset_t blocked{};
    sigemptyset(&blocked);
    for (const int signal : {SIGINT, SIGQUIT, SIGHUP, SIGTERM, SIGTSTP, SIGTTIN, SIGTTOU, SIGPIPE}) {
        sigaddset(&blocked, signal);
    }
    posix_spawnattr_t attributes{};
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);

    std::string name = guardian_name;
    const std::array<char*, 2> arguments{name.data(), nullptr};
    const std::string file = fmt::format("/proc/self/fd/{}", own_file);
    pid_t pid = 0;
    const int error = posix_spawn(&pid, file.c_str(), &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) fail(error);
    return pid;
}

GuardianProcess::GuardianProcess(const GuardianProgram& program, const Setup& setup) {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw Error("there is no socket for the radio's guardian: " + std::generic_category().message(errno));
    }
    conversation_.emplace(ends[0]);
    const Conversation its_end(ends[1]);
    if (!conversation_->say(setup)) {
        throw Error("the radio's guardian cannot be told its formats: " + std::generic_category().message(errno));
    }
    pid_ = program.start(its_end.descriptor());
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
