#include "tools/app/league/association.hpp"

#include <algorithm>
#include <tuple>

namespace mirobridge::league {
namespace {

constexpr double wall_tolerance = 0.03;  // m, for another program's calibration
constexpr double same_object = 0.1;      // m, as when two cameras see it
constexpr double same_place = 0.04;      // m
constexpr double fastest_object = 5;     // m/s
constexpr double widest_gate = 0.4;      // m
constexpr Seconds track_life{2};
/// After this long the track moves to a detection that does not continue it, as when the ball is put somewhere by hand.
constexpr Seconds jump_after{0.5};
constexpr std::size_t most_clutter = 32;

}  // namespace

std::optional<Detection> ObjectTrack::choose(std::span<const Detection> candidates, Seconds now) {
    forget_old(candidates, now);
    if (candidates.empty()) return std::nullopt;
    const Detection best = std::ranges::min(candidates, {}, [&](const Detection& candidate) {
        const Vec2 position = candidate.pose.position;
        const bool follows = continues(position, now);
        const std::optional<Sample>& last = follows ? accepted_ : last_chosen_;
        return std::tuple(!follows, is_clutter(position),
                          last ? distance(position, last->position) : -candidate.confidence);
    });
    const Sample chosen{best.pose.position, now};
    if (continues(chosen.position, now)) {
        accepted_ = chosen;
        for (const Detection& other : candidates) {
            const Vec2 position = other.pose.position;
            if (distance(position, chosen.position) > same_object && !is_clutter(position) &&
                clutter_.size() < most_clutter) {
                clutter_.push_back({position, now});
            }
        }
    } else if (is_clutter(chosen.position)) {
        if (accepted_) return std::nullopt;
    } else if (!accepted_ || now - accepted_->time > jump_after) {
        accepted_ = chosen;
    }
    last_chosen_ = chosen;
    return best;
}

bool ObjectTrack::is_clutter(Vec2 position) const {
    return std::ranges::any_of(clutter_,
                               [&](const Sample& known) { return distance(known.position, position) < same_place; });
}

bool ObjectTrack::continues(Vec2 position, Seconds now) const {
    if (!accepted_) return false;
    const double gate = std::min(same_object + fastest_object * (now - accepted_->time).count(), widest_gate);
    return distance(position, accepted_->position) < (is_clutter(position) ? same_place : gate);
}

void ObjectTrack::forget_old(std::span<const Detection> candidates, Seconds now) {
    for (Sample& known : clutter_) {
        const auto is_there = [&](const Detection& one) {
            return distance(one.pose.position, known.position) < same_place;
        };
        if (std::ranges::any_of(candidates, is_there)) known.time = now;
    }
    std::erase_if(clutter_, [&](const Sample& known) { return now - known.time > jump_after; });
    if (accepted_ && now - accepted_->time > track_life) accepted_.reset();
    if (last_chosen_ && now - last_chosen_->time > track_life) last_chosen_.reset();
}

Observation Association::observe(Seconds time, std::vector<Detection> balls, std::vector<Detection> robots) {
    const auto is_outside = [&](const Detection& one) {
        return !is_within_walls(field_, one.pose.position, wall_tolerance);
    };
    std::erase_if(balls, is_outside);
    std::erase_if(robots, is_outside);

    Observation observation{.time = time};
    if (const std::optional<Detection> ball = ball_.choose(balls, time)) observation.ball = ball->pose.position;

    std::ranges::stable_sort(robots, std::greater(), &Detection::confidence);
    std::map<RobotId, std::vector<Detection>> by_id;
    for (const Detection& one : robots) {
        if (one.robot) by_id[*one.robot].push_back(one);
    }
    std::vector<Vec2> taken;
    for (const auto& [id, candidates] : by_id) {
        const std::optional<Detection> robot = robots_[id].choose(candidates, time);
        if (!robot) continue;
        observation.robots.push_back({id, robot->pose});
        taken.push_back(robot->pose.position);
    }
    for (const Detection& one : robots) {
        const auto is_here = [&](Vec2 other) { return distance(other, one.pose.position) < field_.robot_size / 2; };
        if (one.robot || observation.unidentified.size() == 2 * max_robots_per_team ||
            std::ranges::any_of(taken, is_here))
            continue;
        observation.unidentified.push_back(one.pose.position);
        taken.push_back(one.pose.position);
    }
    return observation;
}

}  // namespace mirobridge::league
