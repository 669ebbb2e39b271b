#include <spdlog/spdlog.h>

#include "commands.hpp"
#include "config/calibration_file.hpp"
#include "config/output_file.hpp"
#include "lab_overrides.hpp"
#include "tools/app/comparison/recorded_play.hpp"
#include "tools/app/set_up/refit_step.hpp"

namespace mirobridge::cli {
namespace {

struct RefitArguments {
    std::vector<std::string> files;
    std::string lab;
    std::vector<std::string> overrides;
};

void calibrate_play(const RefitArguments& arguments) {
    const config::Lab lab = config::load_lab(arguments.lab, arguments.overrides);
    config::check_output(config::calibration_path(lab.path), config::FileKind::calibration);
    const comparison::RecordedPlay play = comparison::load_play(arguments.files, lab);
    for (const std::string& warning : play.warnings) spdlog::warn("{}", warning);
    spdlog::info("Fitting to {:.0f} s of play. Each miss is the median on play that was not fitted to.",
                 play.log.duration().count());
    const sim::Refit refit =
        sim::refit(play.log, find_episodes(play.log, play.setup), play.setup, {.alike = play.robots_alike});
    set_up::save_refit(lab, refit);
    fmt::print("{}", set_up::describe(refit));
    if (!refit.has_changes()) return spdlog::info("nothing is changed");
    spdlog::info("saved in {}; `mirobridge calibrate restore --lab {}` goes back", config::calibration_path(lab.path),
                 lab.path);
}

}  // namespace

void add_calibrate_play(Subcommand calibrate) {
    auto arguments = std::make_shared<RefitArguments>();
    Subcommand command = calibrate.subcommand("play", "Refit the motors, the ball and the contacts to recorded games");
    command.option("FILE.mcap", arguments->files, "Recordings of real robots in this lab, or of FIRASim").required();
    command.option("--lab", arguments->lab, "The lab whose calibration is refitted").shown_as("LAB.yaml").required();
    add_lab_overrides(command, arguments->overrides);
    command.runs([arguments] { calibrate_play(*arguments); });
}

}  // namespace mirobridge::cli
