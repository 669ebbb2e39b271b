#pragma once

#include <stop_token>

#include "config/program_settings.hpp"
#include "tools/sdk/programs/inputs.hpp"

namespace mirobridge::programs {

/// The user's C++ compiler, with the kit. A failure is an `Error` with the start of what the compiler said.
class Compiler {
public:
    /// It works in `scratch`, and gives up with an `Error` when `stop` is requested.
    Compiler(const config::ProgramSettings& settings, std::filesystem::path scratch, std::stop_token stop);

    /// Returns the object file. `inputs` gains the headers that were read, except the system's and those in `scratch`.
    std::filesystem::path compile(const std::filesystem::path& source, const std::vector<std::string>& flags,
                                  Inputs& inputs);
    /// `libraries` are the kit's, by their short names, beyond those that every strategy needs.
    void link(const std::vector<std::string>& objects_and_flags, std::vector<std::string> libraries,
              const std::filesystem::path& program, Inputs& inputs) const;

private:
    void run(const std::vector<std::string>& words) const;

    config::ProgramSettings settings_;
    std::filesystem::path scratch_;
    std::stop_token stop_;
    int objects_ = 0;
};

}  // namespace mirobridge::programs
