#include <fcntl.h>
#include <gtest/gtest.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "tests/radio/far_end.hpp"
#include "tests/support/process.hpp"

namespace mirobridge::test {
namespace {

/// `mirobridge`, with one of its outputs on a pipe that is full from the start and is never read.
class RunWithFullPipe {
public:
    RunWithFullPipe(int output, std::vector<std::string> words) {
        if (::pipe2(pipe_.data(), O_CLOEXEC) != 0) throw std::runtime_error("no pipe");
        const std::string filling(static_cast<std::size_t>(::fcntl(pipe_[1], F_GETPIPE_SZ)), 'x');
        if (::write(pipe_[1], filling.data(), filling.size()) < 0) throw std::runtime_error("cannot fill the pipe");

        words.insert(words.begin(), program_path());
        std::vector<char*> arguments(words.size() + 1);
        std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
        posix_spawn_file_actions_t files;
        posix_spawn_file_actions_init(&files);
        for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
            posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
        posix_spawn_file_actions_adddup2(&files, pipe_[1], output);
        const int error = posix_spawn(&pid_, arguments[0], &files, nullptr, arguments.data(), environ);
        posix_spawn_file_actions_destroy(&files);
        if (error != 0) throw std::runtime_error("cannot start " + words[0]);
    }
    RunWithFullPipe(const RunWithFullPipe&) = delete;
    RunWithFullPipe& operator=(const RunWithFullPipe&) = delete;
    ~RunWithFullPipe() {
        if (!ended_ && ::kill(pid_, SIGKILL) == 0) ::waitpid(pid_, nullptr, 0);
        for (const int end : pipe_) ::close(end);
    }

    /// Whether one SIGTERM makes it exit by itself.
    bool terminate() {
        ::kill(pid_, SIGTERM);
        int status = 0;
        ended_ = eventually([&] { return ::waitpid(pid_, &status, WNOHANG) == pid_; }, 60);
        return ended_ && WIFEXITED(status);
    }

private:
    std::array<int, 2> pipe_{};
    pid_t pid_ = 0;
    bool ended_ = false;
};

using FullOutput = testing::TestWithParam<int>;

TEST_P(FullOutput, HoldsUpNeitherPlayNorTheEndBySigterm) {
    const Scratch folder;
    const Process twin({"twin", folder.path()});
    FarEnd robots("team-int8", {0, 1, 2});
    ASSERT_TRUE(eventually([&] { return twin.errors().find("is running") != std::string::npos; }));
    RunWithFullPipe run(
        GetParam(), {"run", folder.path("lab.yaml"), "--mode", "real", "--arm", "--listen", "127.0.0.1:0", "--strategy",
                     "chaser", "--set", "radio.port=" + robots.link().port});
    ASSERT_TRUE(eventually([&] { return robots.ever_moved(); }));
    EXPECT_TRUE(run.terminate());
    EXPECT_TRUE(eventually([&] { return !robots.is_moving(0) && !robots.is_moving(1) && !robots.is_moving(2); }));
}

INSTANTIATE_TEST_SUITE_P(Fault, FullOutput, testing::Values(STDOUT_FILENO, STDERR_FILENO));

}  // namespace
}  // namespace mirobridge::test
