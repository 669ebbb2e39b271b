#pragma once

#include <functional>
#include <string>
#include <vector>

#include "usage.hpp"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace mirobridge::cli {

class Option {
public:
    explicit Option(CLI::Option* option) : option_(option) {}

    Option& required();
    /// What the help calls the value: "FILE".
    Option& shown_as(const std::string& name);
    Option& one_of(const std::vector<std::string>& choices);
    Option& within(double least, double most);
    /// For a list: how many values follow the flag each time that it is given.
    Option& takes(int count);

private:
    CLI::Option* option_;
};

/// The part of CLI11 that our commands use. CLI11 takes ten seconds to compile, so only one file includes it.
/// A name with no dashes is positional. Targets have to outlive parsing: keep them in a `shared_ptr` that `runs` holds.
class Subcommand {
public:
    explicit Subcommand(CLI::App* app) : app_(app) {}

    /// An empty `help` hides the command.
    Subcommand subcommand(const std::string& name, const std::string& help);
    /// A subcommand that only holds others, as `calibrate` does.
    Subcommand group(const std::string& name, const std::string& help);

    Option option(const std::string& name, std::string& target, const std::string& help);
    Option option(const std::string& name, int& target, const std::string& help);
    Option option(const std::string& name, double& target, const std::string& help);
    Option option(const std::string& name, std::vector<std::string>& target, const std::string& help);
    void flag(const std::string& name, bool& target, const std::string& help);

    /// What the command does. It fails by throwing `Error` or `UsageError`.
    void runs(std::function<void()> action);

    Usage usage() const;

private:
    CLI::App* app_;
};

/// Parses the arguments, runs the chosen command, reports any failure, and returns the exit status.
int run_program(int argc, char** argv, void (*add_commands)(Subcommand));

}  // namespace mirobridge::cli
