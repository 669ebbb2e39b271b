#include <spdlog/spdlog.h>

#include "commands.hpp"
#include "config/calibration_file.hpp"
#include "lab_overrides.hpp"
#include "tools/app/runtime/keyboard.hpp"
#include "tools/app/set_up/ball_step.hpp"
#include "tools/app/set_up/refit_step.hpp"

namespace mirobridge::cli {
namespace {

struct BallArguments {
    std::string lab;
    bool arm = false;
    double seconds = 0;
    std::vector<std::string> overrides;
};

sim::Refit measure_ball(const config::Lab& lab, const BallArguments& arguments) {
    const runtime::Requests requests;
    const set_up::StepObserver terminal{.progress = [](const std::string& text) { spdlog::info("{}", text); },
                                        .warn = [](const std::string& text) { spdlog::warn("{}", text); }};
    if (arguments.arm) {
        const runtime::Keyboard keyboard(requests);
        spdlog::info("The robots will now strike the ball by themselves, for under two minutes. {} stops them.",
                     keyboard.listening() ? "Space or Ctrl-C" : "Ctrl-C");
        return set_up::calibrate_ball_by_robot(lab, requests, terminal);
    }
    spdlog::info(
        "Roll the ball hard at a side wall, and let it run. Repeat until this ends; Ctrl-C keeps what there is.");
    return set_up::calibrate_ball_by_hand(
        lab, Seconds(arguments.seconds > 0 ? arguments.seconds : 120),
        [&] { return runtime::is<runtime::request::Quit>(requests.take()); }, terminal);
}

void calibrate_ball(const BallArguments& arguments) {
    if (arguments.arm && arguments.seconds > 0) throw UsageError("--seconds is for rolls by hand; leave it out");
    const config::Lab lab = config::load_lab(arguments.lab, arguments.overrides);
    const sim::Refit refit = measure_ball(lab, arguments);
    fmt::print("{}", set_up::describe(refit));
    if (refit.has_changes()) spdlog::info("saved in {}", config::calibration_path(lab.path));
}

}  // namespace

void add_calibrate_ball(Subcommand calibrate) {
    auto arguments = std::make_shared<BallArguments>();
    Subcommand command = calibrate.subcommand(
        "ball", "Fit how the ball rolls and rebounds, from strikes by a robot or from a few rolls by hand");
    command.option("--lab", arguments->lab, "The lab file, with its camera calibrated").shown_as("LAB.yaml").required();
    command.flag("--arm", arguments->arm, "Let calibrated robots strike the ball; without it, you roll it by hand");
    command.option("--seconds", arguments->seconds, "Stop waiting for rolls by hand after this long; by default 120")
        .shown_as("N")
        .within(1, 1e6);
    add_lab_overrides(command, arguments->overrides);
    command.runs([arguments] { calibrate_ball(*arguments); });
}

}  // namespace mirobridge::cli
