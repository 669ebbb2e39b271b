#pragma once

#include <string>
#include <vector>

// The command line as plain values, and what is written from them. `Subcommand::usage` reads them off the parser
// itself.
namespace mirobridge::cli {

struct Parameter {
    std::string flag;   ///< "--lab", or empty for a positional one
    std::string value;  ///< what the help calls its value; empty for a switch
    std::string help;
    std::vector<std::string> choices;  ///< if no other value will do
    bool required = false;
    bool repeats = false;
};

struct Usage {
    std::string name;  ///< as typed, from the program's name on: "mirobridge calibrate camera"
    std::string help;
    std::vector<Parameter> parameters;
    std::vector<Usage> subcommands;  ///< but for hidden ones

    std::string last_word() const { return name.substr(name.rfind(' ') + 1); }
};

/// In roff, for section 1.
std::string man_page(const Usage& program);
std::string bash_completion(const Usage& program);
std::string zsh_completion(const Usage& program);

}  // namespace mirobridge::cli
