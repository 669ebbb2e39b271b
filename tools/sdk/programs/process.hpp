#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "core/time.hpp"

namespace mirobridge::programs {

/// What to run. No shell reads it.
struct Invocation {
    std::vector<std::string> words;
    std::vector<std::string> environment;  ///< NAME=VALUE, over this process's own
    std::string folder;                    ///< to run in; empty for this process's
};

/// A child in a session of its own, so that keys at the terminal do not reach it.
/// It and all that it starts are killed when this object goes, or when this process dies in any way.
class Process {
public:
    /// Its standard output and error go to the descriptor `output`, and `channel`, if any, becomes its descriptor 3.
    /// Throws an `Error` if it cannot be started.
    Process(const Invocation& invocation, int output, std::optional<int> channel = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    pid_t pid() const { return pid_; }
    /// How it ended: its exit status, or minus the signal that killed it. None if it outlasts `patience`.
    std::optional<int> await_end(Seconds patience) const;
    void kill() const;
    /// Stops it and all that it has started, for good.
    void freeze() const;

private:
    pid_t pid_ = 0;
    int lifeline_ = -1;
};

/// Makes this process `invocation`. Throws an `Error` if it cannot.
[[noreturn]] void become(const Invocation& invocation);

/// "crashed (Segmentation fault)" or "ended with status 3", for what `await_end` returns.
std::string account_of_end(int end);

}  // namespace mirobridge::programs
