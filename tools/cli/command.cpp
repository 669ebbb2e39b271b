#include "command.hpp"

#include <CLI/CLI.hpp>
#include <iostream>

#include "core/error.hpp"

namespace mirobridge::cli {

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

Command Command::subcommand(const std::string& name, const std::string& help) {
    CLI::App* app = app_->add_subcommand(name, help);
    if (help.empty()) app->group("");
    return Command(app->require_subcommand(0));
}

Command Command::group(const std::string& name, const std::string& help) {
    return Command(app_->add_subcommand(name, help)->require_subcommand(1));
}

Option Command::option(const std::string& name, std::string& target, const std::string& help) {
    return Option(app_->add_option(name, target, help));
}

Option Command::option(const std::string& name, int& target, const std::string& help) {
    return Option(app_->add_option(name, target, help));
}

Option Command::option(const std::string& name, double& target, const std::string& help) {
    return Option(app_->add_option(name, target, help));
}

Option Command::option(const std::string& name, std::vector<std::string>& target, const std::string& help) {
    return Option(app_->add_option(name, target, help));
}

void Command::flag(const std::string& name, bool& target, const std::string& help) {
    app_->add_flag(name, target, help);
}

void Command::runs(std::function<void()> action) {
    app_->callback(std::move(action));
}

int run_program(int argc, char** argv, void (*add_commands)(Command)) {
    constexpr int failure = 1;
    constexpr int wrong_usage = 2;
    CLI::App app("One strategy for simulated and real MiroSot robots.", "mirobridge");
    app.set_version_flag("--version", "mirobridge " MIROBRIDGE_VERSION);
    app.require_subcommand(0, 1);
    add_commands(Command(&app));
    try {
        app.parse(argc, argv);
        if (!app.get_subcommands().empty()) return 0;
        std::cerr << app.help();
        return wrong_usage;
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : wrong_usage;
    } catch (const std::exception& error) {
        std::cerr << "mirobridge: " << error.what() << '\n';
        return dynamic_cast<const UsageError*>(&error) != nullptr ? wrong_usage : failure;
    }
}

}  // namespace mirobridge::cli
