#include <fmt/core.h>

#include "commands.hpp"
#include "config/field_file.hpp"
#include "config/files.hpp"
#include "config/rules_file.hpp"
#include "config/team_file.hpp"
#include "core/error.hpp"
#include "game_lab.hpp"
#include "tools/app/runtime/roster.hpp"
#include "tools/app/runtime/strategies.hpp"
#include "tools/experiments/matches/confidence.hpp"
#include "tools/experiments/matches/tuner.hpp"
#include "tools/os/signals.hpp"

namespace mirobridge::cli {
namespace {

struct TuneArguments {
    std::string output;
    std::string team = "default";
    std::vector<std::string> fields;
    std::vector<std::string> opponents;
    std::string lab;
    std::string rules = "fira";
    matches::Tuning tuning;
    int check_games = 20;
    int seed = 1;
    double vary = 0;
    int threads = 0;
};

/// Each field with each opponent.
std::vector<matches::Tournament> trials_of(const TuneArguments& arguments) {
    config::Lab lab = load_game_lab(arguments.lab);
    std::vector<Field> fields;
    for (const std::string& name : arguments.fields) fields.push_back(config::load_field(name));
    if (fields.empty()) fields.push_back(lab.field);
    std::vector<matches::Tournament> trials;
    for (const Field& field : fields) {
        lab.field = field;
        for (const std::string& opponent :
             arguments.opponents.empty() ? std::vector{arguments.team} : arguments.opponents) {
            matches::Tournament& trial = trials.emplace_back();
            trial.setup = runtime::make_roster(lab).setup;
            trial.setup.rules = config::load_rules(arguments.rules);
            trial.variation = arguments.vary / 100;
            trial.strategies[other(lab.team)] = runtime::strategy_factory("--away", opponent, lab);
        }
    }
    return trials;
}

/// A search can fool itself with the games that it saw, so the verdict comes from new ones.
void compare(const TeamSettings& before, const TeamSettings& after, const matches::Tuning& tuning, int games,
             const matches::Running& running) {
    std::vector<matches::Tournament> pairs;
    for (int game = 0; game < games; ++game) {
        for (const TeamSettings* team : {&after, &before}) {
            pairs.push_back(matches::trial_game(
                tuning, *team, game,
                (std::uint64_t{1} << 31U) + tuning.seed * 1000003 + static_cast<std::uint64_t>(game)));
        }
    }
    const std::vector<matches::Game> played = matches::play_each_once(pairs, running);
    if (played.size() < pairs.size() || games < 2) return;
    std::vector<double> gains;
    for (std::size_t game = 0; game < played.size(); game += 2) {
        gains.push_back(matches::result_of(tuning, played[game]) - matches::result_of(tuning, played[game + 1]));
    }
    const matches::Estimate gain = matches::mean_of(gains);
    fmt::print("over {} new games each, the tuned team gains {:+.1f} goals a game (95 %: {:+.1f} to {:+.1f})\n", games,
               gain.value, gain.least, gain.most);
}

void tune(const TuneArguments& arguments) {
    const runtime::TeamFile before = runtime::load_team_file("--team", arguments.team);
    if (config::check_output(arguments.output, config::FileKind::text) && config::file_exists(arguments.output)) {
        throw Error(arguments.output + " is there already; give a new name, or remove it");
    }
    matches::Tuning tuning = arguments.tuning;
    tuning.trials = trials_of(arguments);
    tuning.team = config::load_lab(arguments.lab).team;
    tuning.seed = static_cast<std::uint64_t>(arguments.seed);
    const matches::Running running{.threads = arguments.threads, .interrupted = os::catch_interruption()};

    int rounds_done = 0;
    const TeamSettings after = matches::tune(before.settings, tuning, running, [&](const matches::Round& round) {
        config::write_file(arguments.output, config::FileKind::text,
                           config::with_parameters(before.text, round.settings));
        fmt::print(stderr, "round {} of {}: {:+.1f} goals a game\n", round.number, tuning.rounds, round.mean_result);
        rounds_done = round.number;
    });
    if (rounds_done == 0) throw Error("interrupted in the first round; nothing was written");
    if (rounds_done < tuning.rounds)
        throw Error(fmt::format("interrupted; {} holds round {}", arguments.output, rounds_done));
    fmt::print("wrote {0}; play it with --strategy {0}\n", arguments.output);
    compare(before.settings, after, tuning, arguments.check_games, running);
}

}  // namespace

void add_tune_command(Subcommand program) {
    auto arguments = std::make_shared<TuneArguments>();
    matches::Tuning& tuning = arguments->tuning;
    Subcommand command = program.subcommand("tune", "Search the built-in team's parameters by simulated matches");
    command.option("OUT.yaml", arguments->output, "The team file to write, after every round").required();
    command.option("--team", arguments->team, "The team to start from: default, or a team file").shown_as("T");
    command.option("--field", arguments->fields, "Where to play; may be repeated").shown_as("F").takes(1);
    command.option("--away", arguments->opponents, "An opponent; may be repeated. By default the team as it starts")
        .shown_as("S")
        .takes(1);
    command.option("--lab", arguments->lab, "Tune for this lab's robots and ball").shown_as("LAB.yaml");
    command.option("--rules", arguments->rules, "fira, which is the default, vsss or a file").shown_as("R");
    command.option("--only", tuning.only, "Search only this section or SECTION.KEY; may be repeated")
        .shown_as("KEY")
        .takes(1);
    command.option("--rounds", tuning.rounds, "Steps of the search").shown_as("N").within(1, 1e6);
    command.option("--pairs", tuning.pairs, "Pairs of games in a round").shown_as("N").within(1, 1e4);
    command.option("--spread", tuning.spread, "The size of a change, as a share of its range")
        .shown_as("SHARE")
        .within(0.001, 0.5);
    command.option("--penalty-cost", tuning.penalty_cost, "Goals that a penalty given away counts for")
        .shown_as("GOALS")
        .within(0, 100);
    command.option("--check", arguments->check_games, "New games in which to compare the result with the start")
        .shown_as("N")
        .within(0, 1e4);
    command.option("--vary", arguments->vary, "As for `match`").shown_as("PERCENT").within(0, 50);
    command.option("--seed", arguments->seed, "Decides the changes and the games").shown_as("N").within(0, 2e9);
    command.option("--threads", arguments->threads, "Games at a time; by default one for each core")
        .shown_as("N")
        .within(1, 4096);
    command.runs([arguments] { tune(*arguments); });
}

}  // namespace mirobridge::cli
