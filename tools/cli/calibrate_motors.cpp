#include <spdlog/spdlog.h>

#include <filesystem>

#include "commands.hpp"
#include "config/calibration_file.hpp"
#include "config/files.hpp"
#include "config/motor_calibration.hpp"
#include "config/presets.hpp"
#include "config/radio_settings.hpp"
#include "radio/calibration/calibrate_body.hpp"
#include "tools/plots/motor_plots.hpp"
#include "tools/wiring/keyboard.hpp"
#include "tools/wiring/live_rig.hpp"
#include "tools/wiring/roster.hpp"

namespace mirobridge::cli {
namespace {

struct Arguments {
    std::string lab;
    bool arm = false;
    std::vector<std::string> addresses;
    bool opponents = false;
    bool pair_only = false;
    std::vector<std::string> overrides;
};

std::string describe(const radio::Wiring& wiring) {
    std::string text = wiring.swapped ? "wheels swapped, " : "";
    if (wiring.left_reversed) text += "left wheel reversed, ";
    if (wiring.right_reversed) text += "right wheel reversed, ";
    return text.empty() ? "wired straight" : text.substr(0, text.size() - 2);
}

void print_report(const radio::BodyReport& report, Seconds took) {
    const DriveModel& model = report.body.model;
    const Sensing& sensing = report.body.sensing;
    fmt::print("  top speed {:.2f} m/s, grip {:.1f} m/s², track {:.1f} mm, axle {:.1f} mm ahead, front {:.1f}° off\n",
               model.top_speed(), model.grip, 1000 * model.track, 1000 * report.body.axle.x, report.front.degrees());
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

/// One radio's robots, one after the other. Each is saved as soon as it is done.
class MotorJob {
public:
    explicit MotorJob(const Arguments& arguments)
        : arguments_(arguments),
          lab_(config::load_lab(arguments.lab, arguments.overrides)),
          motors_(config::read_motor_calibration(lab_)),
          team_(arguments.opponents ? &motors_.opponents : &motors_.own) {
        wiring::require_camera(lab_);
        const std::vector<wiring::TeamLink> links = wiring::make_roster(lab_).links;
        if (arguments.opponents && links.size() < 2)
            throw Error(lab_.path + ": there is no opponent_radio; add one, or leave --opponents out");
        link_ = links[arguments.opponents ? 1 : 0].settings;
        for (const std::string& text : arguments.addresses)
            addresses_.push_back(config::argument("--address", text).as_int({0, 65535}));
        if (addresses_.empty()) addresses_ = link_.addresses;
        for (const int address : addresses_) {
            if (std::ranges::count(link_.addresses, address) == 0) link_.addresses.push_back(address);
        }
    }

    void run() {
        const wiring::Requests requests;
        const wiring::Keyboard keyboard(requests);
        wiring::LiveRig rig(
            lab_, link_, requests, [](const std::string& text) { spdlog::info("{}", text); },
            [](const std::string& text) { spdlog::warn("{}", text); });
        spdlog::info("The robots will now move by themselves. {} stops them.",
                     keyboard.listening() ? "Space or Ctrl-C" : "Ctrl-C");
        std::string failed;
        for (const int address : addresses_) {
            try {
                calibrate(rig, address);
            } catch (const radio::RobotFailure& failure) {
                rig.pause_for([&] { spdlog::error("address {}: {}", address, failure.what()); });
                failed += (failed.empty() ? "" : ", ") + std::to_string(address);
            }
        }
        if (!failed.empty()) throw Error(fmt::format("not calibrated, and left as before: address {}", failed));
    }

private:
    void calibrate(wiring::LiveRig& rig, int address) {
        const double step = wiring::throttle_step(link_.format);
        rig.progress(fmt::format("address {}: twitching each wheel", address));
        const radio::Twitch twitch = radio::twitch(rig, address, step);
        std::optional<radio::BodyReport> report;
        if (!arguments_.pair_only) report = radio::calibrate_body(rig, lab_.field, address, step, twitch);
        const Seconds took = rig.picture().time - twitch.began;
        rig.pause_for([&] {
            save(address, twitch, report);
            fmt::print("address {} is {}: {}\n", address, name(twitch.top), describe(twitch.wiring));
            if (report) {
                print_report(*report, took);
                plot(address, twitch.top, *report);
            }
            std::fflush(stdout);
        });
    }

    void save(int address, const radio::Twitch& twitch, const std::optional<radio::BodyReport>& report) {
        std::erase_if(team_->pairing, [&](const auto& pair) { return pair.second == address; });
        team_->pairing[twitch.top.number] = address;
        if (report) {
            team_->bodies[address] = report->body;
            motors_.fronts[twitch.top] = report->front;
        } else if (const auto known = team_->bodies.find(address); known != team_->bodies.end()) {
            // The body's wiring has not changed, so if it looks swapped the top is on back to front.
            const bool turned = known->second.wiring.swapped != twitch.wiring.swapped;
            motors_.fronts[twitch.top] = twitch.mount.front + (turned ? Angle::half_turn() : Angle());
        } else if (twitch.wiring != radio::Wiring{}) {
            spdlog::warn("address {} is miswired, which only a full calibration corrects; run this without --pair-only",
                         address);
        }
        config::save_calibration(lab_.path, {{"motors", config::to_value(motors_)}});

        const config::LabRadio radio =
            arguments_.opponents ? *config::read_opponent_radio(lab_) : config::read_radio(lab_);
        const auto listed = radio.roster.find(twitch.top.number);
        if (listed != radio.roster.end() && listed->second != address) {
            spdlog::warn("{}: the roster gives {} the address {}, but it answers to {}; the roster wins, so mend it",
                         lab_.path, name(twitch.top), listed->second, address);
        }
        if (twitch.top.team != link_.team)
            spdlog::warn("{} is on the radio of team {}; check `team` in {}", name(twitch.top), name(link_.team),
                         lab_.path);
    }

    void plot(int address, RobotId top, const radio::BodyReport& report) const {
        const std::string path = std::filesystem::path(lab_.path).replace_extension(
            fmt::format(".{}-{}.svg", arguments_.opponents ? "opponent-motors" : "motors", address));
        config::write_file_atomically(path, plots::plot_body(report, name(top)));
        fmt::print("  plots in {}\n", path);
    }

    Arguments arguments_;
    config::Lab lab_;
    radio::MotorCalibration motors_;
    radio::TeamCalibration* team_;
    radio::LinkSettings link_;
    std::vector<int> addresses_;
};

}  // namespace

void add_calibrate_motors(Command calibrate) {
    auto arguments = std::make_shared<Arguments>();
    Command command =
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
        MotorJob(*arguments).run();
    });
}

}  // namespace mirobridge::cli
