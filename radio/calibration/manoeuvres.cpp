#include "radio/calibration/manoeuvres.hpp"

#include "core/control/driver.hpp"
#include "core/strategy/actions.hpp"
#include "core/strategy/avoidance.hpp"

namespace mirobridge::radio {
namespace {

constexpr double open_ground = 0.09;    ///< m of clearance: enough to pivot about a wheel that sticks
constexpr double least_ground = 0.025;  ///< m

Vec2 nearest_open_ground(const TestDrive& drive) {
    constexpr double spacing = 0.04;
    const Vec2 here = drive.motion().pose.position;
    const auto worth = [&](Vec2 place) {
        return std::min(drive.clearance(place), 2 * open_ground) - 0.2 * distance(here, place);
    };
    Vec2 best = here;
    for (int column = -15; column <= 15; ++column) {
        for (int row = -15; row <= 15; ++row) {
            const Vec2 place = here + Vec2{column * spacing, row * spacing};
            if (worth(place) > worth(best)) best = place;
        }
    }
    return best;
}

void creep_to_open_ground(TestDrive& drive, bool fitted) {
    // An early fit may have the delay wrong, and brisk steering would then swing for ever.
    constexpr double soft_turn_gain = 3;
    Driver driver(fitted ? Body{drive.estimate.model, true} : Body{}, Feedback::live, drive.estimate.sensing,
                  {.top_speed = 0.25, .predict = !fitted});
    Vec2 target;
    Seconds next_choice = drive.time();
    const Seconds until = drive.time() + Seconds(fitted ? 4 : 8);
    const auto clearance = [&] { return drive.clearance(drive.motion().pose.position); };
    if (clearance() >= open_ground) return;
    while (clearance() < 1.3 * open_ground && drive.time() < until) {
        // It may have pushed the ball or a robot there meanwhile.
        if (drive.time() >= next_choice) {
            target = nearest_open_ground(drive);
            next_choice += Seconds(1);
        }
        if (drive.seen())
            driver.watch(drive.time(), drive.motion().pose, clearance() > 0 ? Contact::none : Contact::obstacle);
        Player player{driver.ahead(drive.motion(), drive.time()), 0, driver.limits()};
        if (fitted) player.limits.turn_gain = soft_turn_gain;
        const Vec2 way = target - player.pose.position;
        if (length(way) < 0.02) break;
        const Angle direction = steer_around(player.pose.position, Angle::of(way), length(way), drive.obstacles(),
                                             1.6 * drive.field().robot_size);
        drive.cycle(driver.command(drive.time(), player, travel(player, direction, 0.2)));
    }
    drive.come_to_rest();
}

/// Holds one step of the staircase. False if the robot is too fast for the camera, or too fast to be safe.
/// On the way down it only `slows`, although the picture may still show the fastest step.
bool spin(TestDrive& drive, double throttle, Seconds duration, bool slows = false) {
    constexpr double fastest_turn = 1.2;  // rad in a frame
    constexpr double fastest_spin = 60;   // rad/s
    if (drive.clearance(drive.motion().pose.position) < least_ground) {
        drive.come_to_rest();
        seek_open_ground(drive, false);
    }
    if (duration > Seconds(0.1)) drive.mark_step();
    int unseen = 0;
    for (const Seconds until = drive.time() + duration; drive.time() < until;) {
        const Seconds before = drive.time();
        drive.cycle({-throttle, throttle});
        const double rate = std::abs(drive.motion().spin);
        unseen = drive.seen() ? 0 : unseen + 1;
        const double period = std::min((drive.time() - before).count(), 1.0 / 25);
        if (unseen > 2 || (!slows && (rate > fastest_spin || rate * period > fastest_turn))) return false;
    }
    return true;
}

}  // namespace

void seek_open_ground(TestDrive& drive, bool fitted) {
    const auto is_hemmed_in = [&] { return drive.clearance(drive.motion().pose.position) < least_ground; };
    if (fitted) creep_to_open_ground(drive, true);
    // An early model may be too wrong to steer by.
    if (!fitted || is_hemmed_in()) creep_to_open_ground(drive, false);
    if (is_hemmed_in()) {
        throw RobotFailure(
            "it cannot get clear of the walls and the other robots. Put it on open ground, and take the others off");
    }
}

void spin_through_throttles(TestDrive& drive) {
    constexpr double stair = 0.1;
    constexpr Seconds tread{0.14};
    DriveModel& model = drive.estimate.model;
    const double breakaway = model.left.forward.breakaway;
    for (const double sign : {1.0, -1.0}) {
        // Finely at first, to see where each wheel breaks away.
        for (int step = -5; step < 5; ++step) spin(drive, sign * std::max(0.0, breakaway + 0.02 * step), tread / 3);
        double throttle = breakaway + stair;
        while (true) {
            throttle = std::min(throttle, model.top_throttle);
            if (!spin(drive, sign * throttle, tread)) {
                // The picture is about a step behind the throttle.
                model.top_throttle = std::max(throttle - stair, breakaway + stair);
            }
            if (throttle >= model.top_throttle) break;
            throttle += stair;
        }
        for (int step = 0; (step + 0.5) * stair < model.top_throttle; ++step) {
            spin(drive, sign * (model.top_throttle - (step + 0.5) * stair), tread, true);
        }
        drive.come_to_rest();
    }
}

}  // namespace mirobridge::radio
