#include "tools/sdk/programs/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>

#include "core/error.hpp"
#include "tools/sdk/kit/channel.hpp"
#include "tools/sdk/kit/wall_time.hpp"

namespace mirobridge::programs {
namespace {

constexpr int lifeline_descriptor = kit::channel_descriptor + 1;

/// A list of texts as `exec` takes it.
class CStrings {
public:
    explicit CStrings(std::vector<std::string> texts) : texts_(std::move(texts)) {
        for (std::string& text : texts_) pointers_.push_back(text.data());
        pointers_.push_back(nullptr);
    }
    char* const* get() const { return pointers_.data(); }

private:
    std::vector<std::string> texts_;
    std::vector<char*> pointers_;
};

std::vector<std::string> environment_with(std::vector<std::string> settings) {
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view name(*entry, std::strcspn(*entry, "=") + 1);
        const auto sets_it = [&](const std::string& setting) { return setting.starts_with(name); };
        if (std::ranges::none_of(settings, sets_it)) settings.emplace_back(*entry);
    }
    return settings;
}

[[noreturn]] void refuse(const Invocation& invocation, int error) {
    throw Error(fmt::format("{} cannot be run: {}", invocation.words.front(), std::generic_category().message(error)));
}

/// Returns an error number, or 0.
int spawn(pid_t& pid, const Invocation& invocation, int output, std::optional<int> channel, int lifeline) {
    // Out of the way first, since it may have the number that the channel is about to get.
    const int raised_lifeline = ::fcntl(lifeline, F_DUPFD_CLOEXEC, lifeline_descriptor + 1);
    posix_spawn_file_actions_t files{};
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, output, STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&files, channel.value_or(raised_lifeline), kit::channel_descriptor);
    posix_spawn_file_actions_adddup2(&files, raised_lifeline, lifeline_descriptor);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&files, lifeline_descriptor + 1);
    if (!invocation.folder.empty()) posix_spawn_file_actions_addchdir_np(&files, invocation.folder.c_str());

    sigset_t signals{};
    posix_spawnattr_t attributes{};
    posix_spawnattr_init(&attributes);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

    const CStrings words(invocation.words);
    const CStrings environment(environment_with(invocation.environment));
    const int error = posix_spawnp(&pid, words.get()[0], &files, &attributes, words.get(), environment.get());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    ::close(raised_lifeline);
    return error;
}

}  // namespace

Process::Process(const Invocation& invocation, int output, std::optional<int> channel) {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) refuse(invocation, errno);
    const int error = spawn(pid_, invocation, output, channel, ends[0]);
    if (error == 0) {
        // When our end of the pipe closes, the kernel tells the child's group with the signal that is chosen here.
        ::fcntl(ends[0], F_SETOWN, -pid_);
        ::fcntl(ends[0], F_SETSIG, SIGKILL);
        ::fcntl(ends[0], F_SETFL, O_ASYNC);
    }
    ::close(ends[0]);
    lifeline_ = ends[1];
    if (error != 0) {
        ::close(lifeline_);
        refuse(invocation, error);
    }
}

Process::~Process() {
    kill();
    ::close(lifeline_);
    while (::waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
    }
}

std::optional<int> Process::await_end(Seconds patience) const {
    const auto deadline = wall_time() + patience;
    while (true) {
        // It is not reaped, so that its number cannot pass to another process before `kill`.
        siginfo_t end{};
        ::waitid(P_PID, static_cast<id_t>(pid_), &end, WEXITED | WNOHANG | WNOWAIT);
        if (end.si_pid != 0) return end.si_code == CLD_EXITED ? end.si_status : -end.si_status;
        if (wall_time() >= deadline) return std::nullopt;
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

void Process::kill() const {
    ::kill(-pid_, SIGKILL);
}

void Process::freeze() const {
    ::kill(-pid_, SIGSTOP);
}

void become(const Invocation& invocation) {
    const CStrings words(invocation.words);
    ::execvpe(words.get()[0], words.get(), CStrings(environment_with(invocation.environment)).get());
    refuse(invocation, errno);
}

std::string account_of_end(int end) {
    return end < 0 ? fmt::format("crashed ({})", ::strsignal(-end)) : fmt::format("ended with status {}", end);
}

}  // namespace mirobridge::programs
