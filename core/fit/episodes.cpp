#include "core/fit/episodes.hpp"

#include <map>

#include "core/fit/touches.hpp"

namespace mirobridge {
namespace {

constexpr Seconds episode_horizon{1.0 + 1e-6};
constexpr double least_episode_travel = 0.05;  ///< m: to predict that nothing moves proves nothing

/// In a game the ball is seldom left alone for long, and a few pictures show how it rolls or rebounds.
Seconds shortest_of(Episode::Kind kind) {
    return Seconds(kind == Episode::Kind::rebound ? 0.12 : kind >= Episode::Kind::strike ? 0.22 : 0.4);
}

class EpisodeFinder {
public:
    EpisodeFinder(const PlayLog& log, const Setup& setup)
        : log_(log),
          frames_(log.frames()),
          field_(setup.field),
          has_ball_(!setup.scene || setup.scene->ball),
          ball_(touches_of_ball(log, setup)) {
        for (const PlayFrame& frame : frames_) {
            for (const Command& command : frame.commands) {
                if (!robots_.contains(command.id)) robots_[command.id] = touches_of_robot(log, setup, command.id);
            }
        }
    }

    std::vector<Episode> all() {
        if (has_ball_) {
            scan([&](std::size_t i) { return rolling(i); });
            scan([&](std::size_t i) { return rebound(i); });
            scan([&](std::size_t i) { return strike(i); });
        }
        for (const auto& entry : robots_) {
            scan([&](std::size_t i) { return driving(entry.first, i); });
            scan([&](std::size_t i) { return pushing(entry.first, i); });
        }
        std::ranges::stable_sort(found_, {}, &Episode::first);
        return std::move(found_);
    }

private:
    using By = Touch::By;

    /// Takes each episode that starts after the last one of this scan has ended.
    template <typename Starting>
    void scan(Starting starting_at) {
        for (std::size_t i = 0; i + 1 < frames_.size();) {
            const std::optional<Episode> episode = starting_at(i);
            const bool counts = episode && span(episode->first, episode->last) >= shortest_of(episode->kind);
            if (counts) found_.push_back(*episode);
            i = counts ? episode->last : i + 1;
        }
    }

    Seconds span(std::size_t first, std::size_t last) const { return frames_[last].time - frames_[first].time; }

    /// The last frame within the horizon up to which `holds` for each frame after `first`.
    template <typename Holds>
    std::size_t extent(std::size_t first, Holds holds) const {
        std::size_t last = first;
        while (last + 1 < frames_.size() && span(first, last + 1) <= episode_horizon && holds(last + 1)) ++last;
        return last;
    }

    /// A ball that curves or speeds up is in someone's hand, or is still sliding sideways.
    bool could_roll(std::size_t first, std::size_t last) const {
        const std::size_t middle = (first + last) / 2;
        const Vec2 early = *frames_[middle].ball - *frames_[first].ball;
        const Vec2 late = *frames_[last].ball - *frames_[middle].ball;
        const double tolerance = 0.003 + 0.05 * length(early);  // for noise, and a floor that is not level
        const double expected = length(early) * (span(middle, last) / span(first, middle));
        return length(late) < expected + tolerance && std::abs(cross(unit(early), late)) < tolerance;
    }

    /// The frame from which nothing has touched the ball up to `index`, if that is at least `least`.
    std::optional<std::size_t> free_since(std::size_t index, Seconds least) const {
        constexpr Seconds enough{0.4};
        std::size_t since = index;
        while (ball_[since].by == By::nothing && span(since - 1, index) < enough) --since;
        if (span(since, index) < least || index - since < 2) return std::nullopt;
        return could_roll(since, index) ? std::optional(since) : std::nullopt;
    }

    bool was_free(RobotId id, std::size_t index) const {
        const std::vector<Touch>& touches = robots_.at(id);
        for (std::size_t i = log_.first_within(index, robot_run_in); i <= index; ++i) {
            if (touches[i].by != By::nothing) return false;
        }
        return true;
    }

    std::optional<Episode> rolling(std::size_t first) const {
        constexpr double least_speed = 0.08;  // m/s; slower, a golf ball rocks on its dimples
        const std::optional<std::size_t> since = free_since(first, Seconds(0.14));
        if (!since || distance(*frames_[*since].ball, *frames_[first].ball) < least_speed * span(*since, first).count())
            return std::nullopt;
        const std::size_t last = extent(first, [&](std::size_t i) { return ball_[i].by == By::nothing; });
        if (!could_roll(*since, last)) return std::nullopt;
        return Episode{Episode::Kind::rolling, first, last, {}, since};
    }

    std::optional<Episode> rebound(std::size_t first) const {
        if (ball_[first + 1].by != By::wall) return std::nullopt;
        const std::optional<std::size_t> since = free_since(first, Seconds(0.06));
        if (!since) return std::nullopt;
        const std::size_t last = extent(first, [&](std::size_t i) { return ball_[i].by <= By::wall; });
        return Episode{Episode::Kind::rebound, first, last, {}, since};
    }

    std::optional<Episode> strike(std::size_t first) const {
        const Touch& touch = ball_[first + 1];
        if (touch.by != By::robot || !was_free(touch.robot, first)) return std::nullopt;
        Episode episode{Episode::Kind::strike, first, first, {touch.robot}, free_since(first, Seconds(0.09))};
        if (!episode.free_since) return std::nullopt;
        // The robot may go on to meet others, as long as it has done with the ball by then.
        bool disturbed = false;
        episode.last = extent(first, [&](std::size_t i) {
            disturbed |= robots_.at(touch.robot)[i].by >= By::wall;
            if (ball_[i].by <= By::wall) return true;
            // Where a ball goes that is pinched against a wall depends on less than the camera can see.
            return ball_[i].by == By::robot && ball_[i].robot == touch.robot && !disturbed &&
                   distance_to_edge(field_, *frames_[i].ball) > 1.5 * field_.ball_radius;
        });
        return is_deflected(episode) ? std::optional(episode) : std::nullopt;
    }

    /// Whether the ball has left the line on which it rolled, or gone further along it.
    bool is_deflected(const Episode& episode) const {
        const Vec2 start = *frames_[episode.first].ball;
        const Vec2 velocity =
            (start - *frames_[*episode.free_since].ball) / span(*episode.free_since, episode.first).count();
        const Segment rolled_on{start, start + velocity * span(episode.first, episode.last).count()};
        const Vec2 end = *frames_[episode.last].ball;
        return distance(end, nearest_point(rolled_on, end)) > least_episode_travel;
    }

    /// How far it drove in metres, and turned in radians, by chords that are long enough to hide the camera's noise.
    std::pair<double, double> travel_of(RobotId id, std::size_t first, std::size_t last) const {
        double way = 0;
        double turn = 0;
        for (std::size_t from = first, to = first; to <= last; ++to) {
            if (span(from, to) < Seconds(0.06)) continue;
            const Pose& before = *frames_[std::exchange(from, to)].pose_of(id);
            way += distance(before.position, frames_[to].pose_of(id)->position);
            turn += (frames_[to].pose_of(id)->heading - before.heading).size();
        }
        return {way, turn};
    }

    std::optional<Episode> driving(RobotId id, std::size_t first) const {
        constexpr double least_spin = 2.5;  // rad/s, of turning
        if (frames_[first].command_of(id) == nullptr || frames_[first].command_of(id)->throttle == Throttle{} ||
            !was_free(id, first))
            return std::nullopt;
        const std::size_t last = extent(first, [&](std::size_t i) { return robots_.at(id)[i].by == By::nothing; });
        const auto [way, turn] = travel_of(id, first, last);
        const bool turns = turn > least_spin * span(first, last).count();
        if (!turns && way < least_episode_travel) return std::nullopt;
        return Episode{turns ? Episode::Kind::turning : Episode::Kind::driving, first, last, {id}};
    }

    std::optional<Episode> pushing(RobotId id, std::size_t first) const {
        const Touch& touch = robots_.at(id)[first + 1];
        // A pair is found once, from the first of the two.
        const bool paired = touch.by == By::robot && id < touch.robot && was_free(touch.robot, first);
        if ((!paired && touch.by != By::wall) || !was_free(id, first)) return std::nullopt;
        Episode episode{Episode::Kind::pushing, first, first, {id}};
        if (paired) episode.robots.push_back(touch.robot);
        Seconds touching{};
        episode.last = extent(first, [&](std::size_t i) {
            const auto is_known = [&](RobotId one) {
                const Touch& now = robots_.at(one)[i];
                return now.by == By::nothing || now.by == By::wall ||
                       (now.by == By::robot && std::ranges::count(episode.robots, now.robot) > 0);
            };
            if (robots_.at(id)[i].by == touch.by) touching += span(i - 1, i);
            return std::ranges::all_of(episode.robots, is_known);
        });
        const auto is_told_to_move = [&](RobotId one) {
            const Command* command = frames_[(first + episode.last) / 2].command_of(one);
            return command != nullptr && command->throttle != Throttle{};
        };
        const bool pushes = touching > Seconds(0.3) && std::ranges::any_of(episode.robots, is_told_to_move);
        return pushes ? std::optional(episode) : std::nullopt;
    }

    const PlayLog& log_;
    const std::deque<PlayFrame>& frames_;
    const Field& field_;
    bool has_ball_;
    std::vector<Touch> ball_;
    std::map<RobotId, std::vector<Touch>> robots_;  ///< those that were ever driven
    std::vector<Episode> found_;
};

}  // namespace

std::vector<Episode> find_episodes(const PlayLog& log, const Setup& setup) {
    return EpisodeFinder(log, setup).all();
}

}  // namespace mirobridge
