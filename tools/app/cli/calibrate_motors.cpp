#include <spdlog/spdlog.h>

#include "commands.hpp"
#include "config/presets.hpp"
#include "lab_overrides.hpp"
#include "tools/app/runtime/keyboard.hpp"
#include "tools/app/set_up/motor_report.hpp"
#include "tools/app/set_up/motor_step.hpp"

namespace mirobridge::cli {
namespace {

struct MotorsArguments {
    std::string lab;
    bool arm = false;
    std::vector<std::string> addresses;
    bool opponents = false;
    bool pair_only = false;
    std::vector<std::string> overrides;
};

void print_outcome(const set_up::MotorOutcome& outcome) {
    fmt::print("address {} is {}: {}\n", outcome.address, name(outcome.twitch.top),
               set_up::describe(outcome.twitch.wiring));
    if (outcome.report) {
        fmt::print("{}  took {:.1f} s\n  plots in {}\n", set_up::describe(*outcome.report), outcome.took.count(),
                   outcome.plot_path);
    }
    std::fflush(stdout);
}

void calibrate_motors(const MotorsArguments& arguments) {
    const config::Lab lab = config::load_lab(arguments.lab, arguments.overrides);
    set_up::MotorOrder order{.opponents = arguments.opponents, .pair_only = arguments.pair_only};
    for (const std::string& text : arguments.addresses)
        order.addresses.push_back(config::argument("--address", text).as_int({0, 65535}));

    const runtime::Requests requests;
    const runtime::Keyboard keyboard(requests);
    spdlog::info("The robots will now move by themselves. {} stops them.",
                 keyboard.listening() ? "Space or Ctrl-C" : "Ctrl-C");
    const set_up::StepObserver terminal{.progress = [](const std::string& text) { spdlog::info("{}", text); },
                                        .warn = [](const std::string& text) { spdlog::warn("{}", text); }};
    std::string failed;
    set_up::calibrate_motors(lab, order, requests, terminal, [&](const set_up::MotorOutcome& outcome) {
        if (outcome.failure.empty()) return print_outcome(outcome);
        spdlog::error("address {}: {}", outcome.address, outcome.failure);
        failed += (failed.empty() ? "" : ", ") + std::to_string(outcome.address);
    });
    if (!failed.empty()) throw Error(fmt::format("not calibrated, and left as before: address {}", failed));
}

}  // namespace

void add_calibrate_motors(Subcommand calibrate) {
    auto arguments = std::make_shared<MotorsArguments>();
    Subcommand command =
        calibrate.subcommand("motors", "Drive each robot for about a minute, and fit its motors and the delay");
    command.option("--lab", arguments->lab, "The lab file, with its camera calibrated").shown_as("LAB.yaml").required();
    command.flag("--arm", arguments->arm, "Let the robots move; nothing is done without it");
    command.option("--address", arguments->addresses, "Only this radio address; by default, the whole team")
        .shown_as("N")
        .within(0, 65535)
        .takes(1);
    command.flag("--opponents", arguments->opponents, "The robots on opponent_radio");
    command.flag("--pair-only", arguments->pair_only, "Only twitch, to learn which body is under which top");
    add_lab_overrides(command, arguments->overrides);
    command.runs([arguments] {
        if (!arguments->arm) throw UsageError("this drives the robots around the field; clear it, and add --arm");
        calibrate_motors(*arguments);
    });
}

}  // namespace mirobridge::cli
