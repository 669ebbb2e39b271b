#pragma once

#include <string>
#include <vector>

#include "command.hpp"

namespace mirobridge::cli {

/// Adds `--set KEY=VALUE`, which may be repeated.
inline void add_lab_overrides(Subcommand command, std::vector<std::string>& overrides) {
    command.option("--set", overrides, "Change a key of the lab file for this run").shown_as("KEY=VALUE").takes(1);
}

}  // namespace mirobridge::cli
