#include "tools/testbed/twin/body_design.hpp"

#include "core/random.hpp"

namespace mirobridge::twin {
namespace {

struct Between {
    double least = 0;
    double most = 0;

    double draw(Random& random) const { return random.uniform(least, most); }
};

/// What robots of one kind are like.
struct BodyRanges {
    Between mass;          ///< kg
    Between top_speed;     ///< m/s
    Between grip;          ///< m/s²
    Between mass_height;   ///< m
    Between lag;           ///< s, the time constant of the bare motors as they drive the robot
    Between backlash;      ///< degrees
    double headroom;       ///< the bare motors' speed, over the top speed
    double running_volts;  ///< that keep a motor turning
    double starting_volts;
    double knee;
    double rotor_share;  ///< the rotors' inertia, over the robot's mass
    double volts;
    double track;  ///< m
};

constexpr BodyRanges pwm_ranges{.mass{0.2, 0.25},
                                .top_speed{1.05, 1.45},
                                .grip{4, 6},
                                .mass_height{0.016, 0.021},
                                .lag{0.075, 0.125},
                                .backlash{2, 4},
                                .headroom = 1,
                                .running_volts = 1.2,
                                .starting_volts = 2.85,
                                .knee = 0.59,
                                .rotor_share = 0.18,
                                .volts = 8.2,
                                .track = 0.068};

constexpr BodyRanges speed_controlled_ranges{.mass{0.25, 0.35},
                                             .top_speed{1.5, 2},
                                             .grip{4, 6},
                                             .mass_height{0.016, 0.021},
                                             .lag{0.06, 0.09},
                                             .backlash{1, 2},
                                             .headroom = 1.25,
                                             .running_volts = 0.5,
                                             .starting_volts = 0.9,
                                             .knee = 0.89,
                                             .rotor_share = 0.3,
                                             .volts = 8.2,
                                             .track = 0.068};

constexpr BodyRanges fast_ranges{.mass{0.4, 0.6},
                                 .top_speed{3, 4},
                                 .grip{6, 8},
                                 .mass_height{0.012, 0.015},
                                 .lag{0.055, 0.075},
                                 .backlash{0.5, 1},
                                 .headroom = 1.25,
                                 .running_volts = 0.2,
                                 .starting_volts = 0.35,
                                 .knee = 0.89,
                                 .rotor_share = 0.3,
                                 .volts = 8.2,
                                 .track = 0.068};

constexpr BodyRanges mbot_ranges{.mass{0.4, 0.5},
                                 .top_speed{0.68, 0.72},
                                 .grip{4, 5},
                                 .mass_height{0.025, 0.03},
                                 .lag{0.03, 0.045},
                                 .backlash{2, 4},
                                 .headroom = 1,
                                 .running_volts = 0.21,
                                 .starting_volts = 0.34,
                                 .knee = 0.79,
                                 .rotor_share = 0.18,
                                 .volts = 6,
                                 .track = 0.118};

/// One of a batch of motors that are like `typical`.
Motor draw_motor(Random& random, Motor typical) {
    typical.constant *= 1 + random.within(0.06);
    typical.resistance *= 1 + random.within(0.08);
    typical.running_friction *= 1 + random.within(0.2);
    typical.static_friction *= 1 + random.within(0.15);
    typical.backward_share += random.within(0.03);
    typical.knee += random.within(0.025);
    return typical;
}

/// Gains as an owner would tune them: quick, with some overshoot.
Firmware draw_firmware(Random& random, double bare_speed, double lag) {
    const double loop_gain = random.uniform(2, 4);
    const double damping = random.uniform(0.55, 0.8);
    return {.encoder_step = random.uniform(2e-5, 6e-5),
            .proportional = loop_gain / bare_speed,
            .integral = std::pow((1 + loop_gain) / (2 * damping), 2) / lag / bare_speed,
            .ramp = random.uniform(2.5, 5)};
}

/// The robots of a team are built alike: `team` decides the design, and `own` how this one differs from it.
BodyDesign draw_within(const BodyRanges& ranges, Vec2 size, Random& team, Random& own) {
    const auto alike = [&](const Between& range) { return 0.7 * range.draw(team) + 0.3 * range.draw(own); };
    BodyDesign body{.top_speed = ranges.top_speed.draw(team), .grip = alike(ranges.grip), .size = size};
    body.mass = ranges.mass.draw(own);
    body.inertia = body.mass * dot(size, size) / 12 * (1 + own.within(0.2));
    body.track = ranges.track + own.within(0.004);
    body.axle = own.within(0.005);
    body.balance = own.uniform(0.0005, 0.0015);
    if (own.chance(0.5)) body.balance = -body.balance;
    body.mass_height = alike(ranges.mass_height);
    body.skid_clearance = own.uniform(2e-4, 5e-4);
    body.skid_friction = team.uniform(0.08, 0.15);
    const double on_skid = body.grip / standard_gravity * body.mass_height / body.skid_reach();
    body.tyre_friction = (body.grip / standard_gravity + body.skid_friction * on_skid) / (1 - on_skid);
    body.volts = ranges.volts + own.within(0.2);
    body.top = {{own.within(0.001), own.within(0.001)}, Angle::from_degrees(own.within(2.5))};

    const double lag = alike(ranges.lag);
    const double bare_speed = ranges.headroom * body.top_speed;
    constexpr double sag = 0.06;  // the battery's resistance, over a motor's
    Motor typical{.constant = (ranges.volts - bridge_drop - (1 + 2 * sag) * ranges.running_volts) / bare_speed,
                  .rotor_mass = ranges.rotor_share * body.mass / 2,
                  .backlash = Angle::from_degrees(ranges.backlash.draw(own)).radians() * body.wheel_radius,
                  .knee = ranges.knee};
    typical.resistance = lag * typical.constant * typical.constant / (body.mass / 2 + typical.rotor_mass);
    typical.running_friction = ranges.running_volts * typical.constant / typical.resistance;
    typical.static_friction = ranges.starting_volts * typical.constant / typical.resistance;
    body.left = draw_motor(own, typical);
    body.right = draw_motor(own, typical);
    body.battery_resistance = sag * typical.resistance;
    body.volts_per_coulomb = 0.00025 * typical.resistance;
    if (ranges.headroom > 1) body.firmware = draw_firmware(team, bare_speed, lag);
    return body;
}

}  // namespace

BodyDesign draw_body(std::uint64_t seed, int index, DriveKind kind, Vec2 size, bool miswired) {
    Random team(seed, index < max_robots_per_team ? 27 : 28);
    Random own(seed, 100 + static_cast<std::uint64_t>(index));
    const BodyRanges& controlled = kind == DriveKind::fast ? fast_ranges : speed_controlled_ranges;
    BodyDesign body = draw_within(kind == DriveKind::pwm ? pwm_ranges : controlled, size, team, own);
    // Any five seeds in a row have both sorts of speed control.
    if (kind == DriveKind::fast || (body.firmware && seed % 5 == 0)) body.firmware->ramp.reset();
    if (miswired) {
        body.swapped = own.chance(0.5);
        body.left.reversed = own.chance(0.5);
        body.right.reversed = own.chance(0.5);
    }
    return body;
}

BodyDesign draw_mbot_body(std::uint64_t seed, int index, Vec2 size) {
    Random team(seed, 27);
    Random own(seed, 100 + static_cast<std::uint64_t>(index));
    return draw_within(mbot_ranges, size, team, own);
}

}  // namespace mirobridge::twin
