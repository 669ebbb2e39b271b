#pragma once

#include <string>

#include "commands.hpp"

namespace mirobridge::cli {

/// The kind of lab that the twin is, as on the command line.
struct TwinKinds {
    std::string robots = "pwm";
    std::string camera = "machine-vision";
    std::string link = "steady";
};

void add_twin_kinds(Subcommand command, TwinKinds& kinds);

}  // namespace mirobridge::cli
