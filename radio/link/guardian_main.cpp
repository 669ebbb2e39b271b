#include <cstdio>
#include <exception>

#include "radio/link/guardian.hpp"

// A program of its own, so that a replacement has no vision libraries to load before its first stop.
int main() {
    try {
        return mirobridge::radio::run_guardian();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "radio-guardian: %s\n", error.what());
        return 1;
    }
}
