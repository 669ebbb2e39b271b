#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

#include "tests/support/process.hpp"

namespace mirobridge::test {

/// A folder for a user's strategies, with a cache of its own.
class Workshop : public testing::Test {
protected:
    Workshop() {
        ::setenv("XDG_CACHE_HOME", cache.path().c_str(), 1);
        ::setenv("XDG_DATA_HOME", data.path().c_str(), 1);
    }

    /// One game of two short halves against robots that stand still, as a line of JSON.
    Outcome match(const std::string& strategy, int half_seconds, std::vector<std::string> more = {}) const {
        const std::string rules = cache.write(
            "rules.yaml", "half: " + std::to_string(half_seconds) + "\novertime: {halves: 0}\nshoot_out: {kicks: 0}\n");
        more.insert(more.begin(), {"match", "--home", strategy, "--away", "still", "--rules", rules, "--json"});
        return run_mirobridge(more);
    }

    static bool says(const Process& process, const std::string& words) {
        return eventually([&] { return process.errors().find(words) != std::string::npos; });
    }

    Scratch folder;
    Scratch cache;
    Scratch data;
};

}  // namespace mirobridge::test
