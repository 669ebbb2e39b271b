#include "command.hpp"

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>
#include <iostream>

#include "core/error.hpp"

namespace mirobridge::cli {
namespace {

Parameter parameter_of(const CLI::Option& option) {
    // The type's name is followed by a colon and its choices, if it has any: "TEXT:{sim,real}".
    const std::string type = option.get_type_name();
    const std::size_t choices = type.find(":{");
    Parameter parameter{.help = option.get_description(), .required = option.get_required()};
    if (!option.get_lnames().empty()) parameter.flag = "--" + option.get_lnames().front();
    if (option.get_expected_max() > 0) parameter.value = type.substr(0, choices);
    if (choices != std::string::npos) {
        parameter.choices = CLI::detail::split(type.substr(choices + 2, type.find('}') - choices - 2), ',');
    }
    parameter.repeats = option.get_expected_max() > 1;
    return parameter;
}

Usage usage_of(const CLI::App& app, const std::string& name) {
    Usage usage{name, app.get_description()};
    for (const CLI::Option* option : app.get_options()) {
        if (option == app.get_help_ptr()) continue;
        Parameter parameter = parameter_of(*option);
        if (option->nonpositional()) usage.parameters.push_back(parameter);
        if (option->get_positional()) {
            parameter.flag.clear();
            parameter.value = option->get_name(true);
            usage.parameters.push_back(parameter);
        }
    }
    for (const CLI::App* subcommand : app.get_subcommands({})) {
        if (subcommand->get_group().empty()) continue;
        usage.subcommands.push_back(usage_of(*subcommand, name + " " + subcommand->get_name()));
    }
    return usage;
}

/// Until it is flushed, what a command printed may not have met the full disk.
int status_of_standard_output() {
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return 0;
    std::cerr << "mirobridge: standard output cannot be written; check the free space\n";
    return 1;
}

}  // namespace

Option& Option::required() {
    option_->required();
    return *this;
}

Option& Option::shown_as(const std::string& name) {
    option_->type_name(name);
    return *this;
}

Option& Option::one_of(const std::vector<std::string>& choices) {
    option_->transform(CLI::IsMember(choices, CLI::ignore_case));
    return *this;
}

Option& Option::within(double least, double most) {
    const std::string wanted = (std::ostringstream() << "give a number from " << least << " to " << most).str();
    option_->check([=](const std::string& text) {
        double number = 0;
        return CLI::detail::lexical_cast(text, number) && number >= least && number <= most ? "" : wanted;
    });
    return *this;
}

Option& Option::takes(int count) {
    option_->type_size(count)->allow_extra_args(false);
    return *this;
}

Subcommand Subcommand::subcommand(const std::string& name, const std::string& help) {
    CLI::App* app = app_->add_subcommand(name, help);
    if (help.empty()) app->group("");
    return Subcommand(app->require_subcommand(0));
}

Subcommand Subcommand::group(const std::string& name, const std::string& help) {
    return Subcommand(app_->add_subcommand(name, help)->require_subcommand(1));
}

Option Subcommand::option(const std::string& name, std::string& target, const std::string& help) {
    return Option(app_->add_option(name, target, help));
}

Option Subcommand::option(const std::string& name, int& target, const std::string& help) {
    return Option(app_->add_option(name, target, help));
}

Option Subcommand::option(const std::string& name, double& target, const std::string& help) {
    return Option(app_->add_option(name, target, help));
}

Option Subcommand::option(const std::string& name, std::vector<std::string>& target, const std::string& help) {
    return Option(app_->add_option(name, target, help));
}

void Subcommand::flag(const std::string& name, bool& target, const std::string& help) {
    app_->add_flag(name, target, help);
}

void Subcommand::runs(std::function<void()> action) {
    app_->callback(std::move(action));
}

Usage Subcommand::usage() const {
    return usage_of(*app_, app_->get_name());
}

int run_program(int argc, char** argv, void (*add_commands)(Subcommand)) {
    constexpr int failure = 1;
    constexpr int wrong_usage = 2;
    CLI::App app("One strategy for simulated and real MiroSot robots.", "mirobridge");
    app.set_version_flag("--version", "mirobridge " MIROBRIDGE_VERSION);
    app.require_subcommand(0, 1);
    add_commands(Subcommand(&app));
    // A limit on file sizes is then reported as a full disk is.
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        app.parse(argc, argv);
        if (!app.get_subcommands().empty()) return status_of_standard_output();
        std::cerr << app.help();
        return wrong_usage;
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? status_of_standard_output() : wrong_usage;
    } catch (const std::exception& error) {
        std::cerr << "mirobridge: " << error.what() << '\n';
        return dynamic_cast<const UsageError*>(&error) != nullptr ? wrong_usage : failure;
    }
}

}  // namespace mirobridge::cli
