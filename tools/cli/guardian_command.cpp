#include <cstdlib>

#include "commands.hpp"
#include "radio/link/guardian.hpp"

namespace mirobridge::cli {

void add_guardian_command(Command program) {
    // It tells its controller why it fails, so only the status is left to give.
    program.subcommand("guardian", "").runs([] { std::exit(radio::run_guardian()); });
}

}  // namespace mirobridge::cli
