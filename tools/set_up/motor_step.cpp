#include "tools/set_up/motor_step.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "config/calibration_file.hpp"
#include "config/files.hpp"
#include "config/motor_calibration.hpp"
#include "config/radio_settings.hpp"
#include "radio/format/throttle_step.hpp"
#include "tools/plots/motor_plots.hpp"
#include "tools/wiring/live_rig.hpp"
#include "tools/wiring/roster.hpp"

namespace mirobridge::set_up {
namespace {

/// Shows the onlooker each frame that the calibration gets.
class WatchedRig final : public radio::Rig {
public:
    WatchedRig(wiring::LiveRig& rig, const Onlooker& onlooker) : rig_(rig), onlooker_(onlooker) {}

    const Observation& picture() const override { return rig_.picture(); }
    void answer(int address, Throttle on_the_air) override {
        rig_.answer(address, on_the_air);
        if (onlooker_.see) onlooker_.see(rig_.picture(), rig_.view(), on_the_air);
    }
    void pause_for(const std::function<void()>& work) override { rig_.pause_for(work); }
    void progress(const std::string& text) override { rig_.progress(text); }

private:
    wiring::LiveRig& rig_;
    const Onlooker& onlooker_;
};

class MotorJob {
public:
    MotorJob(const config::Lab& lab, MotorOrder order, const Onlooker& onlooker)
        : lab_(lab),
          order_(std::move(order)),
          onlooker_(onlooker),
          motors_(config::read_motor_calibration(lab)),
          team_(order_.opponents ? motors_.opponents : motors_.own) {
        wiring::require_camera(lab);
        const std::vector<wiring::TeamLink> links = wiring::make_roster(lab).links;
        if (order_.opponents && links.size() < 2)
            throw Error(lab.path + ": there is no opponent_radio; add one, or leave --opponents out");
        link_ = links[order_.opponents ? 1 : 0].settings;
        if (order_.addresses.empty()) order_.addresses = link_.addresses;
        for (const int address : order_.addresses) {
            if (std::ranges::count(link_.addresses, address) == 0) link_.addresses.push_back(address);
        }
    }

    void run(const wiring::Requests& requests, const std::function<void(const MotorOutcome&)>& done) {
        wiring::LiveRig live(lab_, link_, requests, onlooker_.progress, onlooker_.warn);
        WatchedRig rig(live, onlooker_);
        for (const int address : order_.addresses) {
            const MotorOutcome outcome = measure(rig, address);
            rig.pause_for([&] {
                if (outcome.failure.empty()) save(outcome);
                done(outcome);
            });
        }
    }

private:
    MotorOutcome measure(radio::Rig& rig, int address) const {
        const double step = radio::throttle_step(link_.format);
        MotorOutcome outcome{address};
        try {
            rig.progress(fmt::format("address {}: twitching each wheel", address));
            outcome.twitch = radio::twitch(rig, address, step);
            if (order_.pair_only) return outcome;
            outcome.report = radio::calibrate_body(rig, lab_.field, address, step, outcome.twitch);
        } catch (const radio::RobotFailure& failure) {
            return {address, failure.what()};
        }
        outcome.took = rig.picture().time - outcome.twitch.began;
        outcome.plot_path = std::filesystem::path(lab_.path).replace_extension(
            fmt::format(".{}-{}.svg", order_.opponents ? "opponent-motors" : "motors", address));
        return outcome;
    }

    void save(const MotorOutcome& outcome) {
        const int address = outcome.address;
        const radio::Twitch& twitch = outcome.twitch;
        std::erase_if(team_.pairing, [&](const auto& pair) { return pair.second == address; });
        team_.pairing[twitch.top.number] = address;
        if (outcome.report) {
            team_.bodies[address] = outcome.report->body;
            motors_.fronts[twitch.top] = outcome.report->front;
        } else if (const auto known = team_.bodies.find(address); known != team_.bodies.end()) {
            // The body's wiring has not changed, so if it looks swapped the top is on back to front.
            const bool turned = known->second.wiring.swapped != twitch.wiring.swapped;
            motors_.fronts[twitch.top] = twitch.mount.front + (turned ? Angle::half_turn() : Angle());
        } else if (twitch.wiring != radio::Wiring{}) {
            onlooker_.warn(fmt::format(
                "address {} is miswired, which only a full calibration corrects; run this without --pair-only",
                address));
        }
        config::save_calibration(lab_.path, {{"motors", config::to_value(motors_)}});
        if (outcome.report)
            config::write_file_atomically(outcome.plot_path,
                                          plots::to_svg(plots::charts_of(*outcome.report, name(twitch.top))));
        compare_with_lab_file(address, twitch.top);
    }

    void compare_with_lab_file(int address, RobotId top) const {
        const config::LabRadio radio = order_.opponents ? *config::read_opponent_radio(lab_) : config::read_radio(lab_);
        const auto listed = radio.roster.find(top.number);
        if (listed != radio.roster.end() && listed->second != address) {
            onlooker_.warn(
                fmt::format("{}: the roster gives {} the address {}, but it answers to {}; the roster wins, so mend it",
                            lab_.path, name(top), listed->second, address));
        }
        if (top.team != link_.team) {
            onlooker_.warn(fmt::format("{} is on the radio of team {}; check `team` in {}", name(top), name(link_.team),
                                       lab_.path));
        }
    }

    const config::Lab& lab_;
    MotorOrder order_;
    const Onlooker& onlooker_;
    radio::MotorCalibration motors_;
    radio::TeamCalibration& team_;
    radio::LinkSettings link_;
};

}  // namespace

void calibrate_motors(const config::Lab& lab, const MotorOrder& order, const wiring::Requests& requests,
                      const Onlooker& onlooker, const std::function<void(const MotorOutcome&)>& done) {
    MotorJob(lab, order, onlooker).run(requests, done);
}

std::string describe(const radio::Wiring& wiring) {
    std::string text = wiring.swapped ? "wheels swapped, " : "";
    if (wiring.left_reversed) text += "left wheel reversed, ";
    if (wiring.right_reversed) text += "right wheel reversed, ";
    return text.empty() ? "wired straight" : text.substr(0, text.size() - 2);
}

}  // namespace mirobridge::set_up
