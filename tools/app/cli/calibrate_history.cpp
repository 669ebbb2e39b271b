#include <fmt/chrono.h>
#include <spdlog/spdlog.h>

#include "commands.hpp"
#include "config/calibration_file.hpp"
#include "core/error.hpp"

namespace mirobridge::cli {
namespace {

std::string contents_of_calibration(const std::string& path) {
    try {
        const config::Calibration stored = config::load_calibration_file(path);
        const radio::MotorCalibration& motors = stored.motors.get();
        return fmt::format("{}, tops: {}, motor models: {}, ball: {}", stored.field ? stored.field->name : "no field",
                           stored.cameras.empty() ? 0 : stored.cameras.front().looks.get().tops.size(),
                           motors.own.bodies.size() + motors.opponents.bodies.size(),
                           stored.ball.is_stored ? "yes" : "no");
    } catch (const Error& error) {
        return fmt::format("damaged: {}", error.what());
    }
}

void print_calibration_history(const std::string& lab) {
    int number = 0;
    for (const auto& [path, saved] : config::calibration_history(lab))
        fmt::print("{:2}  {:%Y-%m-%d %H:%M:%S}  {}\n", ++number, fmt::localtime(saved), contents_of_calibration(path));
    if (number == 0) spdlog::info("{} has no earlier calibration", lab);
}

}  // namespace

void add_calibrate_history(Subcommand calibrate) {
    auto lab = std::make_shared<std::string>();
    Subcommand history = calibrate.subcommand("history", "List the earlier calibrations, the newest first");
    history.option("--lab", *lab, "The lab file").shown_as("LAB.yaml").required();
    history.runs([lab] { print_calibration_history(*lab); });

    auto number = std::make_shared<int>(1);
    Subcommand restore = calibrate.subcommand("restore", "Go back to an earlier calibration");
    restore.option("N", *number, "Its number in `calibrate history`; by default 1, the newest").within(1, 1e6);
    restore.option("--lab", *lab, "The lab file").shown_as("LAB.yaml").required();
    restore.runs([lab, number] {
        config::restore_calibration(*lab, static_cast<std::size_t>(*number));
        const std::string path = config::calibration_path(*lab);
        fmt::print("restored {}: {}\n", path, contents_of_calibration(path));
    });
}

}  // namespace mirobridge::cli
