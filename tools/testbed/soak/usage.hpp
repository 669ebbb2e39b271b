#pragma once

#include <span>
#include <string>
#include <vector>

namespace mirobridge::soak {

/// What a process holds. Megabytes are millions of bytes.
struct Usage {
    double peak = 0;  ///< MB that were ever resident at once, libraries included
    double own = 0;   ///< MB that it has allocated and touched, which is where a leak shows
    double files = 0;
    double threads = 0;
};

/// All zero for a process that has ended.
Usage usage_of(int process);

/// The median of each figure.
Usage typical(std::span<const Usage> samples);

/// False once its last thread has ended, and so its files are closed.
bool is_alive(int process);

struct Child {
    int process = 0;
    std::string name;
};

std::vector<Child> children_of(int process);

}  // namespace mirobridge::soak
