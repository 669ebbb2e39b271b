#include "radio/calibration/calibrate_body.hpp"

#include <fmt/core.h>

#include <array>

#include "radio/calibration/manoeuvres.hpp"
#include "radio/calibration/wander.hpp"

namespace mirobridge::radio {
namespace {

constexpr std::array stages{Wander::Style{Seconds(4), 0.35, 0.7}, Wander::Style{Seconds(7), 0.7, 0.3},
                            Wander::Style{Seconds(27), 1.2, 0.15, true}};
/// From the first twitch. The last stage is cut to fit, so that a robot takes under a minute.
constexpr Seconds stages_end{48};
constexpr Seconds shortest_stage{12};
constexpr Wander::Style examination{Seconds(7), 1, 0.1};
constexpr double largest_miss = 0.03;  ///< m in a quarter of a second

}  // namespace

BodyReport calibrate_body(Rig& rig, const Field& field, int address, double throttle_step, const Twitch& twitch) {
    TestDrive drive(rig, field, address, throttle_step, twitch);
    const auto announce = [&](const std::string& stage) { rig.progress(name(twitch.top) + ": " + stage); };

    announce("spinning through its throttles");
    seek_open_ground(drive, false);
    spin_through_throttles(drive);
    drive.pause_for([&] { drive.estimate = first_fit(drive.log(), drive.estimate); });

    Wander wander(drive);
    for (std::size_t i = 0; i < stages.size(); ++i) {
        Wander::Style stage = stages[i];
        stage.duration = std::min(stage.duration, std::max(twitch.began + stages_end - drive.time(), shortest_stage));
        announce(fmt::format("driving at up to {:g} m/s for {:.0f} s", stage.top_speed, stage.duration.count()));
        wander.run(stage);
        drive.pause_for([&] { drive.estimate = refit(drive.log(), drive.estimate, i + 1 == stages.size()); });
    }

    announce(fmt::format("checking the fit on a new drive of {:g} s", examination.duration.count()));
    drive.clear_log();
    wander.run(examination);
    const DriveEstimate& found = drive.estimate;
    BodyReport report{{found.model, twitch.wiring, found.mount.axle, found.sensing}, found.mount.front};
    drive.pause_for([&] {
        report.check = check_drive(drive.log(), found);
        report.uncalibrated = check_drive(drive.log(), {.mount = found.mount});
    });
    if (report.check.predictions.empty()) {
        throw RobotFailure(name(twitch.top) +
                           " was never seen driving freely for a second. Clear the field, and shorten camera.exposure");
    }
    // A robot that has died is easy to predict.
    const std::vector<Vec2>& path = report.check.seen;
    if (std::ranges::none_of(path, [&](Vec2 place) { return distance(place, path.front()) > field.robot_size; })) {
        throw RobotFailure(name(twitch.top) + " has stopped moving. Check its battery, its switch and its radio");
    }
    if (report.check.quarter_second > largest_miss || found.model.top_speed() < 0.05) {
        throw RobotFailure(
            fmt::format("no model fits {}: the best misses by {:.0f} mm in a quarter of a second. Check for a loose "
                        "wheel or top, a flat battery or a poor radio link",
                        name(twitch.top), 1000 * report.check.quarter_second));
    }
    return report;
}

}  // namespace mirobridge::radio
