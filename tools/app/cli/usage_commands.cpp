#include <fmt/core.h>

#include <memory>

#include "commands.hpp"

namespace mirobridge::cli {

void add_usage_commands(Subcommand program) {
    auto shell = std::make_shared<std::string>();
    Subcommand completion =
        program.subcommand("completion", "Print the script with which a shell completes these commands");
    completion.option("SHELL", *shell, "Which shell").one_of({"bash", "zsh"}).required();
    completion.runs([program, shell] {
        fmt::print("{}", *shell == "bash" ? bash_completion(program.usage()) : zsh_completion(program.usage()));
    });

    // Hidden: the build runs it.
    program.subcommand("man-page", "").runs([program] { fmt::print("{}", man_page(program.usage())); });
}

}  // namespace mirobridge::cli
