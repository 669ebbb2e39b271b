#include <spdlog/spdlog.h>

#include "commands.hpp"
#include "config/calibration_file.hpp"
#include "tools/app/runtime/requests.hpp"
#include "tools/app/set_up/ball_step.hpp"

namespace mirobridge::cli {
namespace {

struct BallArguments {
    std::string lab;
    double seconds = 120;
    std::vector<std::string> overrides;
};

void calibrate_ball(const BallArguments& arguments) {
    const config::Lab lab = config::load_lab(arguments.lab, arguments.overrides);
    const runtime::Requests requests;
    spdlog::info(
        "Roll the ball hard at a side wall, and let it run. Repeat until this ends; Ctrl-C keeps what there is.");
    const set_up::BallOutcome ball = set_up::calibrate_ball(
        lab, Seconds(arguments.seconds), [&] { return runtime::is<runtime::request::Quit>(requests.take()); },
        {.progress = [](const std::string& text) { spdlog::info("{}", text); },
         .warn = [](const std::string& text) { spdlog::warn("{}", text); }});
    fmt::print("deceleration {:.3f} m/s² from {} rolls\nwall bounce {:.2f} from {} bounces\n", ball.model.deceleration,
               ball.rolls, ball.model.wall_bounce, ball.bounces);
    spdlog::info("saved in {}", config::calibration_path(lab.path));
}

}  // namespace

void add_calibrate_ball(Subcommand calibrate) {
    auto arguments = std::make_shared<BallArguments>();
    Subcommand command = calibrate.subcommand("ball", "Fit how the ball slows and bounces, from a few rolls by hand");
    command.option("--lab", arguments->lab, "The lab file, with its camera calibrated").shown_as("LAB.yaml").required();
    command.option("--seconds", arguments->seconds, "Give up after this long; by default 120")
        .shown_as("N")
        .within(1, 1e6);
    command.option("--set", arguments->overrides, "Change a key of the lab file for this run")
        .shown_as("KEY=VALUE")
        .takes(1);
    command.runs([arguments] { calibrate_ball(*arguments); });
}

}  // namespace mirobridge::cli
