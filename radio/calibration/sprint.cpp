#include "radio/calibration/sprint.hpp"

#include "core/control/motor_map.hpp"
#include "core/strategy/actions.hpp"
#include "core/strategy/avoidance.hpp"

namespace mirobridge::radio {
namespace {

constexpr double lane_clearance = 0.04;  ///< m
constexpr double shortest_lane = 0.6;    ///< m
constexpr int most_runs = 4;
/// Each run may be this much faster than the last.
constexpr double speed_growth = 1.35;
/// A speed loop is linear by design, so it is trusted this far beyond the speed that was seen.
constexpr double loop_extrapolation = 1.3;

/// It starts at the end that is nearer to the robot.
Segment longest_lane(const TestDrive& drive) {
    constexpr int directions = 36;
    constexpr double spacing = 0.02;
    const int reach = static_cast<int>(length(drive.field().half_size()) / spacing);
    const Vec2 here = drive.motion().pose.position;
    const auto worth = [&](const Segment& lane) {
        return distance(lane.from, lane.to) - 0.05 * std::min(distance(here, lane.from), distance(here, lane.to));
    };
    Segment best{here, here};
    for (int turn = 0; turn < directions; ++turn) {
        const Vec2 along = Angle::from_radians(pi * turn / directions).direction() * spacing;
        for (int row = -reach; row <= reach; ++row) {
            int start = -reach;
            const auto place = [&](int column) { return along * column + left_of(along) * row; };
            for (int column = -reach; column <= reach; ++column) {
                if (drive.clearance(place(column)) < lane_clearance) {
                    start = column + 1;
                } else if (worth({place(start), place(column)}) > worth(best)) {
                    best = {place(start), place(column)};
                }
            }
        }
    }
    return distance(here, best.from) < distance(here, best.to) ? best : Segment{best.to, best.from};
}

/// Answers one picture with the wheel speeds that `steer` gives for the robot as it will be.
template <typename Steer>
void steer_by(TestDrive& drive, Steer steer) {
    const DriveModel& model = drive.estimate.model;
    const DriveState ahead = drive.ahead();
    const WheelSpeeds now = wheel_speeds(ahead.motion, model.track);
    const Limits limits{model.top_speed(), usable_acceleration(model), model.track, 7};
    const WheelSpeeds wanted = within_grip(model, now, steer(Player{ahead.motion, 0, limits}));
    const Throttle quick =
        quick_throttle(model, {now, ahead.loop}, wanted, drive.period(), drive.estimate.sensing.jitter);
    drive.cycle(capped(with_breakaway(model, now, wanted, quick), model.top_throttle));
}

/// Whether it got to the start of the lane, and stands along it.
bool enter_lane(TestDrive& drive, const Segment& lane) {
    const Angle along = Angle::of(lane.to - lane.from);
    bool ready = false;
    for (const Seconds until = drive.time() + Seconds(4); !ready && drive.time() < until;) {
        steer_by(drive, [&](Player player) {
            player.limits.acceleration /= 2;
            const Vec2 way = lane.from - player.pose.position;
            const Vec2 offset = rotated(way, -along);
            if (std::abs(offset.x) > 0.06 || std::abs(offset.y) > 0.025) {
                const Angle direction = steer_around(player.pose.position, Angle::of(way), length(way),
                                                     drive.obstacles(), 2 * drive.field().robot_size);
                return travel(player, direction, std::min(0.7, stopping_speed(player, length(way))));
            }
            ready = std::abs(cross(player.pose.heading.direction(), along.direction())) < 0.08 &&
                    std::abs(player.spin) < 1 && std::abs(player.speed()) < 0.1;
            return align_with(player, along);
        });
    }
    return ready;
}

/// Returns the highest speed that was seen. It gives up, and brakes, if the robot leaves the lane.
double run_along(TestDrive& drive, const Segment& lane, double top_speed) {
    constexpr double settling_distance = 0.5;  // m
    const Sensing& sensing = drive.estimate.sensing;
    // The wheels need a moment to change from speeding up to braking, and that frame may be late or lost.
    const double reaction = (Seconds(0.04) + drive.period() + sensing.jitter / 2 + 2 * sensing.burst).count();
    const Pose end{lane.to, Angle::of(lane.to - lane.from)};
    double fastest = 0;
    bool is_braking = false;
    bool has_stopped = false;
    for (const Seconds until = drive.time() + Seconds(3); !has_stopped && drive.time() < until;) {
        steer_by(drive, [&](const Player& player) {
            const Vec2 place = end.to_local(player.pose.position);
            const double speed = dot(player.velocity, end.heading.direction());
            const double braking_distance = speed * (reaction + speed / (2 * hardest_braking(drive.estimate.model)));
            is_braking |= braking_distance > -place.x || drive.clearance(player.pose.position) < 0;
            has_stopped = is_braking && speed < 0.1;
            const Angle direction = end.heading - Angle::from_radians(std::atan(place.y / settling_distance));
            return travel(player, direction, is_braking ? 0 : top_speed);
        });
        if (drive.seen()) fastest = std::max(fastest, std::abs(drive.motion().speed()));
    }
    return fastest;
}

}  // namespace

double sprint(TestDrive& drive) {
    Segment lane;
    drive.pause_for([&] { lane = longest_lane(drive); });
    if (distance(lane.from, lane.to) < shortest_lane) return 0;
    DriveModel& model = drive.estimate.model;
    double measured_throttle = model.top_throttle;
    double fastest = 0;
    double target = 1.6;  // m/s
    for (int run = 0; run < most_runs && enter_lane(drive, lane); ++run) {
        model.top_throttle = std::min(1.0, speed_growth * measured_throttle);
        const double speed = run_along(drive, lane, target);
        fastest = std::max(fastest, speed);
        const double shown = size_of(steady_throttle(model, {speed, speed}));
        measured_throttle = std::max(measured_throttle, std::min(shown, model.top_throttle));
        if (speed < 0.93 * target) break;
        target = speed_growth * speed;
        std::swap(lane.from, lane.to);
    }
    drive.come_to_rest();
    model.top_throttle = std::min(1.0, measured_throttle * (model.speed_loop ? loop_extrapolation : 1));
    return fastest;
}

}  // namespace mirobridge::radio
