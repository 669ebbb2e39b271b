#include "radio/link/guardian_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>

#include "core/error.hpp"
#include "radio/link/guardian.hpp"
#include "tools/os/process.hpp"

namespace mirobridge::radio {
namespace {

constexpr Seconds longest_exit{10};

}  // namespace

GuardianProgram::GuardianProgram(std::string path)
    : path_(std::move(path)), file_(::open(path_.c_str(), O_PATH | O_CLOEXEC)) {
    if (!file_.is_open()) fail(errno);
}

void GuardianProgram::fail(int error) const {
    throw Error(fmt::format("the radio's guardian, {}, cannot be started ({}); build or install mirobridge again",
                            path_, std::generic_category().message(error)));
}

pid_t GuardianProgram::start(int socket) const {
    const pid_t pid = os::spawn({.words = {guardian_name}, .file = "/proc/self/fd/3"},
                                {{STDIN_FILENO, socket}, {STDOUT_FILENO, os::null_device}, {3, file_.number()}},
                                {SIGINT, SIGQUIT, SIGHUP, SIGTERM, SIGTSTP, SIGTTIN, SIGTTOU, SIGPIPE, SIGXFSZ});
    if (pid < 0) fail(errno);
    return pid;
}

GuardianProcess::GuardianProcess(const GuardianProgram& program, const Setup& setup) {
    auto [our_end, its_end] = os::make_socket_pair(SOCK_SEQPACKET);
    socket_.emplace(std::move(our_end));
    if (!socket_->send(setup)) {
        throw Error("the radio's guardian cannot be told its formats: " + std::generic_category().message(errno));
    }
    pid_ = program.start(its_end.number());
}

GuardianProcess::~GuardianProcess() {
    socket_->stop_sending();
    ::kill(pid_, SIGCONT);
    // With no event asked for, this waits until the other end is closed.
    if (killed_ || !socket_->wait_for(0, longest_exit)) {
        ::kill(pid_, SIGKILL);
    }
    os::reap(pid_);
}

void GuardianProcess::kill() {
    killed_ = true;
    ::kill(pid_, SIGKILL);
}

}  // namespace mirobridge::radio
