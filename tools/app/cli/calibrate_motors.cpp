#include <spdlog/spdlog.h>

#include "commands.hpp"
#include "config/presets.hpp"
#include "tools/app/runtime/keyboard.hpp"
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

void print_report(const radio::BodyReport& report, Seconds took) {
    const DriveModel& model = report.body.model;
    const Sensing& sensing = report.body.sensing;
    fmt::print("  top speed {:.2f} m/s, grip {:.1f} m/s², track {:.1f} mm, axle {:.1f} mm {}, front {:.1f}° off\n",
               model.top_speed(), model.grip, 1000 * model.track, 1000 * std::abs(report.body.axle.x),
               report.body.axle.x < 0 ? "behind" : "ahead", report.front.degrees());
    fmt::print("  left and right: start at {:.0f} % and {:.0f} %, lag {:.0f} ms and {:.0f} ms\n",
               100 * model.left.forward.breakaway, 100 * model.right.forward.breakaway, 1000 * model.left.lag.count(),
               1000 * model.right.lag.count());
    fmt::print("  delay {:.0f} ms, radio loss {:.0f} %, camera noise {:.2f} mm and {:.2f}°\n",
               1000 * sensing.delay.count(), 100 * sensing.loss, 1000 * sensing.position_noise,
               sensing.heading_noise * 180 / pi);
    fmt::print(
        "  a new drive is predicted to {:.1f} mm over 0.25 s and {:.0f} mm over 1 s (uncalibrated: {:.0f} mm and "
        "{:.0f} mm)\n",
        1000 * report.check.quarter_second, 1000 * report.check.second, 1000 * report.uncalibrated.quarter_second,
        1000 * report.uncalibrated.second);
    fmt::print("  took {:.1f} s\n", took.count());
}

void print_outcome(const set_up::MotorOutcome& outcome) {
    fmt::print("address {} is {}: {}\n", outcome.address, name(outcome.twitch.top),
               set_up::describe(outcome.twitch.wiring));
    if (outcome.report) {
        print_report(*outcome.report, outcome.took);
        fmt::print("  plots in {}\n", outcome.plot_path);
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
        calibrate.subcommand("motors", "Drive each robot for under a minute, and fit its motors and the delay");
    command.option("--lab", arguments->lab, "The lab file, with its camera calibrated").shown_as("LAB.yaml").required();
    command.flag("--arm", arguments->arm, "Let the robots move; nothing is done without it");
    command.option("--address", arguments->addresses, "Only this radio address; by default, the whole team")
        .shown_as("N")
        .within(0, 65535)
        .takes(1);
    command.flag("--opponents", arguments->opponents, "The robots on opponent_radio");
    command.flag("--pair-only", arguments->pair_only, "Only twitch, to learn which body is under which top");
    command.option("--set", arguments->overrides, "Change a key of the lab file for this run")
        .shown_as("KEY=VALUE")
        .takes(1);
    command.runs([arguments] {
        if (!arguments->arm) throw UsageError("this drives the robots around the field; clear it, and add --arm");
        calibrate_motors(*arguments);
    });
}

}  // namespace mirobridge::cli
