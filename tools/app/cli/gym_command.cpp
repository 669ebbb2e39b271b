#include <unistd.h>

#include "commands.hpp"
#include "game_lab.hpp"
#include "tools/app/runtime/roster.hpp"
#include "tools/app/runtime/strategies.hpp"
#include "tools/sdk/gym/serve.hpp"

namespace mirobridge::cli {
namespace {

struct GymArguments {
    std::string lab;
    std::string field;
    std::string opponent = "still";
    int fields = 1;
    int cycles = 1;
    double seconds = 30;
    bool scatter = false;
};

gym::EpisodeSettings task_for(const GymArguments& arguments) {
    const config::Lab lab = load_game_lab(arguments.lab, arguments.field);
    return {runtime::make_roster(lab).setup,
            lab.team,
            runtime::strategy_factory("opponent", arguments.opponent, lab),
            arguments.cycles,
            Seconds(arguments.seconds),
            arguments.scatter};
}

}  // namespace

/// Hidden: only the Python package runs it, with a socket as its standard input.
void add_gym_command(Subcommand program) {
    auto arguments = std::make_shared<GymArguments>();
    Subcommand command = program.subcommand("gym", "");
    command.option("--lab", arguments->lab, "");
    command.option("--field", arguments->field, "");
    command.option("--opponent", arguments->opponent, "");
    command.option("--fields", arguments->fields, "").within(1, 4096);
    command.option("--cycles", arguments->cycles, "").within(1, 600);
    command.option("--seconds", arguments->seconds, "").within(0.01, 1e9);
    command.flag("--scatter", arguments->scatter, "");
    command.runs([arguments] { gym::serve(STDIN_FILENO, arguments->fields, [&] { return task_for(*arguments); }); });
}

}  // namespace mirobridge::cli
