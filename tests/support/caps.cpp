#include "tests/support/caps.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <fstream>

#include "tests/support/scratch.hpp"

namespace mirobridge::test {
namespace {

void set_cap(int resource, rlim_t most) {
    const rlimit cap{most, most};
    if (::setrlimit(resource, &cap) != 0) ::_exit(1);
}

/// The pages that count toward RLIMIT_DATA, and the stack.
[[maybe_unused]] rlim_t data_in_use() {
    std::ifstream sizes("/proc/self/statm");
    rlim_t pages = 0;
    for (int field = 0; field < 6; ++field) sizes >> pages;
    return pages * static_cast<rlim_t>(::sysconf(_SC_PAGESIZE));
}

void set_caps() {
    set_cap(RLIMIT_CORE, 0);
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    // A sanitizer takes memory of its own, and many times as long.
    set_cap(RLIMIT_CPU, 300);
#else
    set_cap(RLIMIT_CPU, 10);
    set_cap(RLIMIT_DATA, data_in_use() + 200'000'000);
#endif
}

}  // namespace

std::string error_under_caps(const std::function<void()>& action) {
    const Scratch folder;
    const pid_t child = ::fork();
    if (child == 0) {
        set_caps();
        try {
            folder.write("result", error_of(action));
        } catch (const std::exception& other) {
            folder.write("result", std::string("not our own error: ") + other.what());
        }
        ::_exit(0);
    }
    int status = 0;
    if (child < 0 || ::waitpid(child, &status, 0) != child) return "no child process";
    if (WIFSIGNALED(status)) return std::string("ended by a signal: ") + ::strsignal(WTERMSIG(status));
    return status == 0 ? folder.read("result") : "the caps could not be set";
}

}  // namespace mirobridge::test
