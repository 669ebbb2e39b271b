#include "core/fit/ball_fit.hpp"

#include <array>

#include "core/fit/least_squares.hpp"
#include "core/statistics.hpp"

namespace mirobridge {
namespace {

constexpr Seconds longest_roll_gap{0.15};
constexpr Seconds shortest_stretch{0.2};
constexpr Seconds shortest_roll{0.5};  ///< over less, the slowing is lost in the noise
constexpr std::size_t fewest_sightings = 6;
constexpr double largest_miss = 0.008;        ///< m
constexpr double least_rolling_speed = 0.06;  ///< m/s; slower, a golf ball rocks on its dimples

}  // namespace

Vec2 BallFit::Roll::position_at(Seconds time) const {
    const double t = (time - start.time).count();
    return start.position + direction * (speed * t - deceleration * t * t / 2);
}

Vec2 BallFit::Roll::velocity_at(Seconds time) const {
    return direction * (speed - deceleration * (time - start.time).count());
}

void BallFit::watch(const Observation& observation) {
    if (!observation.ball) return;
    const Sighting now{observation.time, *observation.ball};
    const auto near = [&](Vec2 robot) {
        return distance(robot, now.position) < field_.robot_size + field_.ball_radius;
    };
    const bool by_a_robot =
        std::ranges::any_of(observation.unidentified, near) ||
        std::ranges::any_of(observation.robots, [&](const SeenRobot& robot) { return near(robot.pose.position); });
    const bool by_a_wall = distance_to_edge(field_, now.position) < field_.ball_radius + 0.015;

    bool continues = !stretch_.empty() && now.time - stretch_.back().time < longest_roll_gap;
    if (continues && stretch_.size() >= fewest_sightings) {
        const Roll roll = fit_stretch();
        const Sighting& recent = stretch_[stretch_.size() - fewest_sightings];
        continues = distance(roll.position_at(now.time), now.position) < largest_miss &&
                    roll.worst_miss < largest_miss &&
                    distance(recent.position, now.position) > least_rolling_speed * (now.time - recent.time).count();
    }
    if (!continues || by_a_robot || by_a_wall) close_stretch();
    if (by_a_robot) last_roll_.reset();
    if (!by_a_robot && !by_a_wall) stretch_.push_back(now);
}

BallFit::Roll BallFit::fit_stretch() const {
    const Sighting& first = stretch_.front();
    const Vec2 chord = stretch_.back().position - first.position;
    Roll roll{.start = first, .direction = unit(chord), .end = stretch_.back().time};
    const auto set = [&](double offset, double speed, double deceleration) {
        roll.start.position = first.position + roll.direction * offset;
        roll.speed = speed;
        roll.deceleration = deceleration;
    };
    std::array unknowns{Unknown{0}, Unknown{length(chord) / (roll.end - first.time).count()}, Unknown{0}};
    fit_least_squares(
        unknowns,
        [&](std::span<const double> values, std::vector<double>& residuals) {
            set(values[0], values[1], values[2]);
            for (const auto& [time, position] : stretch_) {
                residuals.push_back(dot(roll.position_at(time) - position, roll.direction) / largest_miss);
            }
        },
        6);
    set(unknowns[0].value, unknowns[1].value, unknowns[2].value);
    for (const auto& [time, position] : stretch_) {
        roll.worst_miss = std::max(roll.worst_miss, distance(roll.position_at(time), position));
    }
    return roll;
}

void BallFit::close_stretch() {
    if (stretch_.size() >= fewest_sightings && stretch_.back().time - stretch_.front().time >= shortest_stretch) {
        const Roll roll = fit_stretch();
        if (roll.worst_miss < largest_miss && roll.speed > 2 * least_rolling_speed) {
            // A ball that speeds up is still in someone's hand.
            if (roll.end - roll.start.time >= shortest_roll && roll.deceleration > 0)
                decelerations_.push_back(roll.deceleration);
            if (last_roll_) measure_bounce(*last_roll_, roll);
            last_roll_ = roll;
        }
    }
    stretch_.clear();
}

void BallFit::measure_bounce(const Roll& before, const Roll& after) {
    if (after.start.time - before.end > Seconds(0.4)) return;
    const Vec2 place = after.start.position;
    const Vec2 from_walls{field_.half_length() - std::abs(place.x), field_.half_width() - std::abs(place.y)};
    const bool in_corner = std::max(from_walls.x, from_walls.y) < field_.corner + 3 * field_.ball_radius;
    const bool end_wall = from_walls.x < from_walls.y;
    if (in_corner || std::min(from_walls.x, from_walls.y) > 0.1) return;
    if (end_wall && std::abs(place.y) < field_.goal.width / 2 + field_.ball_radius) return;

    const Vec2 outward = end_wall ? unit({place.x, 0}) : unit({0, place.y});
    const Seconds impact = (before.end + after.start.time) / 2;
    const double arriving = dot(before.velocity_at(impact), outward);
    const double leaving = -dot(after.velocity_at(impact), outward);
    if (arriving > 0.2 && leaving > 0 && leaving < arriving) bounces_.push_back(leaving / arriving);
}

BallModel BallFit::model(BallModel before) const {
    if (!decelerations_.empty()) before.deceleration = median(decelerations_);
    if (!bounces_.empty()) before.wall_bounce = median(bounces_);
    return before;
}

}  // namespace mirobridge
