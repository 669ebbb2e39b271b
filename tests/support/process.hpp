#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/scratch.hpp"

namespace mirobridge::test {

/// The path of the built `mirobridge`.
std::string program_path();
std::string guardian_path();

/// A running `mirobridge` in a process group of its own, killed if it outlives this object.
class Process {
public:
    explicit Process(const std::vector<std::string>& arguments);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    int pid() const { return pid_; }
    void signal(int number) const;
    bool has_exited();
    /// The exit status, or 128 plus the signal that killed it.
    int wait();
    /// What it has printed so far.
    std::string output() const { return logs_.read("output"); }
    std::string errors() const { return logs_.read("errors"); }

private:
    void reap(int options);

    Scratch logs_;
    int pid_ = 0;
    std::optional<int> status_;
};

struct Outcome {
    int status = 0;
    std::string output;
    std::string errors;
};

/// Runs `mirobridge` to its end.
Outcome run_mirobridge(const std::vector<std::string>& arguments);

/// Waits until `condition` holds. The limit is only there to end a failing test, however loaded the machine is.
bool eventually(const std::function<bool()>& condition, int limit_seconds = 120);

}  // namespace mirobridge::test
