#include <fmt/core.h>

#include <memory>

#include "commands.hpp"
#include "config/files.hpp"
#include "config/presets.hpp"
#include "config/scene_file.hpp"
#include "core/error.hpp"
#include "tools/experiments/flocks/pictures.hpp"

namespace mirobridge::cli {
namespace {

using flocking::Job;
using flocking::Method;

struct FlockArguments {
    std::string behaviour;
    std::vector<std::string> methods;
    int seed = 1;
    int seeds = 1;
    int members = 0;
    double seconds = 0;
    double obstacle_size = 0;
    bool moving = false;
    std::vector<std::string> repulsions;
    std::vector<std::string> settings;
    std::string svg;
    bool json = false;
};

/// A wrong word on the command line is wrong usage, whichever reader finds it.
template <typename Read>
auto as_usage(Read read) {
    try {
        return read();
    } catch (const Error& error) {
        throw UsageError(error.what());
    }
}

Method method_named(const std::string& text, Job job) {
    const std::vector<Method> methods = flocking::methods_for(job);
    std::vector<std::string> names;
    for (const Method method : methods) names.emplace_back(flocking::method_names.at(static_cast<std::size_t>(method)));
    return methods[config::argument("--method", text).as_choice(names)];
}

/// Each method with each repulsion.
std::vector<sim::Experiment> variants_of(const FlockArguments& arguments) {
    const auto job = static_cast<Job>(config::argument("BEHAVIOUR", arguments.behaviour)
                                          .as_choice({flocking::job_names.begin(), flocking::job_names.end()}));
    if (arguments.moving && job != Job::searching) throw Error("--moving is for searching; leave it out");
    if (!arguments.repulsions.empty() && job != Job::shepherding)
        throw Error("--repulsion is for shepherding; leave it out");
    if (arguments.obstacle_size > 0 && job != Job::homing && job != Job::shepherding)
        throw Error("--obstacle-size is for homing and shepherding; leave it out");
    const std::map<std::string, double> overrides = config::parse_flock_settings(arguments.settings);

    std::vector<sim::Experiment> variants;
    for (const std::string& method :
         arguments.methods.empty() ? std::vector<std::string>{"roadmap"} : arguments.methods) {
        sim::Experiment experiment = sim::standard_experiment(job, method_named(method, job));
        if (arguments.members > 0) experiment.members = arguments.members;
        if (arguments.seconds > 0) experiment.duration = Seconds(arguments.seconds);
        if (arguments.obstacle_size > 0) experiment.obstacle_size = arguments.obstacle_size;
        if (arguments.moving) experiment.goal_speed = experiment.settings.speed / 4;
        experiment.settings = flocking::changed(experiment.settings, overrides);
        if (arguments.repulsions.empty()) variants.push_back(experiment);
        for (const std::string& repulsion : arguments.repulsions) {
            experiment.settings.repulsion = config::argument("--repulsion", repulsion).as_number({0, 100});
            variants.push_back(experiment);
        }
    }
    return variants;
}

void flock(const FlockArguments& arguments) {
    const std::string svg = arguments.svg.empty() ? "flock-" + arguments.behaviour + ".svg" : arguments.svg;
    const bool draws = !arguments.json || !arguments.svg.empty();
    if (draws) config::check_output(svg, config::FileKind::svg);
    std::vector<std::vector<flocks::Trial>> variants;
    for (sim::Experiment experiment : as_usage([&] { return variants_of(arguments); })) {
        std::vector<flocks::Trial>& trials = variants.emplace_back();
        for (int number = 0; number < arguments.seeds; ++number) {
            experiment.seed = static_cast<std::uint64_t>(arguments.seed) + static_cast<std::uint64_t>(number);
            trials.push_back({experiment, sim::run_experiment(experiment)});
            if (arguments.json) fmt::print("{}\n", flocks::to_json(trials.back()));
            std::fflush(stdout);
            // Only the first trial's paths are drawn.
            if (number > 0) trials.back().result.trails = {};
        }
        fmt::print(arguments.json ? stderr : stdout, "{}", flocks::summary(trials));
    }
    if (!draws) return;
    std::fflush(stdout);
    config::write_file(svg, config::FileKind::svg, flocks::to_svg(variants));
    fmt::print(stderr, "drew the paths and curves in {}\n", svg);
}

}  // namespace

void add_flock_command(Subcommand program) {
    auto arguments = std::make_shared<FlockArguments>();
    Subcommand command = program.subcommand("flock", "Run an experiment with a flock on a roadmap, or with a baseline");
    command.option("BEHAVIOUR", arguments->behaviour, "homing, covering, searching or shepherding").required();
    command.option("--method", arguments->methods, "roadmap, potential, astar, boids or oracle; may be repeated")
        .shown_as("M")
        .takes(1);
    command.option("--seed", arguments->seed, "Decides the floor and every chance").shown_as("N").within(0, 2e9);
    command.option("--seeds", arguments->seeds, "Run this many seeds, from --seed on").shown_as("N").within(1, 1000);
    command.option("--members", arguments->members, "The size of the flock").shown_as("N").within(1, 10000);
    command.option("--seconds", arguments->seconds, "How long it has").shown_as("N").within(0.1, 3600);
    command.option("--obstacle-size", arguments->obstacle_size, "1 is full size; shepherding has 0.6 by default")
        .shown_as("X")
        .within(0.1, 1);
    command.flag("--moving", arguments->moving, "Search for a goal that moves");
    command.option("--repulsion", arguments->repulsions, "How hard the dog repels; repeat it for a sweep")
        .shown_as("X")
        .takes(1);
    command.option("--set", arguments->settings, "Change one of the flock's settings").shown_as("KEY=VALUE").takes(1);
    command.option("--svg", arguments->svg, "Where to draw; flock-BEHAVIOUR.svg by default, and nowhere with --json")
        .shown_as("FILE");
    command.flag("--json", arguments->json, "Print one line for each run");
    command.runs([arguments] { flock(*arguments); });
}

}  // namespace mirobridge::cli
