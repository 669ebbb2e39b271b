#include "sim/refit.hpp"

#include <map>
#include <set>

#include "core/fit/episode_start.hpp"
#include "core/statistics.hpp"
#include "sim/rollout.hpp"

namespace mirobridge::sim {
namespace {

using Episodes = std::vector<const Episode*>;
using PartKind = ModelPart::Kind;

/// More than this many for one part add time, and no accuracy.
constexpr std::size_t most_episodes = 100;

/// Appends each error, divided by what a right model leaves: the camera's noise, and the starting state's, which grows.
void add_errors(const std::vector<Track>& tracks, double speed_error, std::vector<double>& residuals) {
    // A striker shows its mass by how it slows, and after that it only adds the errors of driving.
    constexpr Seconds striker_followed{0.4};
    const bool has_ball = !tracks.front().robot;
    for (const Track& track : tracks) {
        for (const Track::Sample& sample : track.samples) {
            if (track.robot && has_ball && sample.since_start > striker_followed) break;
            const double expected = 0.001 + (0.008 + (track.robot ? 0 : speed_error)) * sample.since_start.count();
            const Vec2 error = (sample.simulated.position - sample.seen.position) / expected;
            residuals.insert(residuals.end(), {error.x, error.y});
            constexpr double lever = 0.05;  // m at which a heading counts
            if (track.robot)
                residuals.push_back((sample.simulated.heading - sample.seen.heading).radians() * lever / expected);
        }
    }
}

/// A third of each kind. Episodes of the ball that overlap go together, so that no moment is both fitted to for one
/// part and checked on for another.
std::set<const Episode*> every_third_of(const Episodes& episodes) {
    std::vector<Episodes> groups;
    std::size_t ball_group = 0;
    std::size_t ball_until = 0;
    for (const Episode* episode : episodes) {
        if (episode->free_since && episode->first < ball_until) {
            groups[ball_group].push_back(episode);
        } else {
            if (episode->free_since) ball_group = groups.size();
            groups.push_back({episode});
        }
        if (episode->free_since) ball_until = std::max(ball_until, episode->last);
    }
    std::map<std::pair<Episode::Kind, std::vector<RobotId>>, int> counts;
    std::set<const Episode*> third;
    for (const Episodes& group : groups) {
        const Episode& first = *group.front();
        // Rebounds are the rarest.
        constexpr auto rebound = Episode::Kind::rebound;
        const auto kind = std::ranges::count(group, rebound, &Episode::kind) > 0 ? rebound : first.kind;
        const bool of_motors = kind <= Episode::Kind::turning;
        if (counts[{kind, of_motors ? first.robots : std::vector<RobotId>()}]++ % 3 == 1)
            third.insert(group.begin(), group.end());
    }
    return third;
}

class Refitter {
public:
    Refitter(const PlayLog& log, const std::vector<Episode>& episodes, const Setup& setup, RefitOptions options)
        : log_(log), old_(setup), new_(setup) {
        // The strike of a robot whose drive is a guess says nothing of the ball.
        const auto is_calibrated = [&](RobotId id) { return setup.bodies[id].calibrated; };
        Episodes usable;
        std::set<RobotId> robots;
        std::set<RobotId> pushers;
        for (const Episode& episode : episodes) {
            if (!std::ranges::all_of(episode.robots, is_calibrated)) continue;
            usable.push_back(&episode);
            robots.insert(episode.robots.begin(), episode.robots.end());
            if (episode.robots.size() > 1) pushers.insert(episode.robots.begin(), episode.robots.end());
        }
        held_out_ = every_third_of(usable);
        if (options.alike) {
            robots.clear();
            pushers.clear();
            add_part({PartKind::robots}, usable, options);
        }
        for (const RobotId id : robots) {
            if (options.motors) add_part({PartKind::motors, {id}}, usable, options);
        }
        add_part({PartKind::pushes, {pushers.begin(), pushers.end()}}, usable, options);
        for (const PartKind kind : {PartKind::floor, PartKind::walls, PartKind::strikes})
            add_part({kind}, usable, options);
    }

    Refit run() {
        // Each part rests on those before it, so a robot's drive is settled before its strikes are fitted.
        std::vector<Part*> of_ball;
        for (Part& part : parts_) {
            if (part.result.episodes < part.result.needed) continue;
            fit_alone(part);
            const PartKind kind = part.result.part.kind;
            if (kind == PartKind::motors || kind == PartKind::robots || kind == PartKind::pushes) {
                check(part);
            } else {
                of_ball.push_back(&part);
            }
        }
        if (of_ball.size() > 1) fit(of_ball);
        for (Part* part : of_ball) check(*part);

        Refit result{new_};
        for (const Part& part : parts_) result.parts.push_back(part.result);
        return result;
    }

private:
    struct Part {
        PartRefit result;
        std::vector<Parameter> parameters;
        std::vector<double> values;
        Episodes fitted;
        Episodes checked;
    };

    void add_part(const ModelPart& which, const Episodes& episodes, RefitOptions options) {
        Part& part = parts_.emplace_back(Part{{which}, which.parameters(old_)});
        for (const Parameter& parameter : part.parameters) part.values.push_back(parameter.unknown.value);
        const auto share_out = [&](const Episode* episode) {
            const bool held_out = held_out_.contains(episode);
            if (!options.hold_out || !held_out) part.fitted.push_back(episode);
            if (!options.hold_out || held_out) part.checked.push_back(episode);
        };
        for (const Episode* episode : episodes) {
            if (!which.is_tested_by(*episode)) continue;
            share_out(episode);
            ++part.result.episodes;
        }
        // What is held out has to be enough to judge by, too.
        const std::size_t least = which.least_episodes();
        const std::size_t least_checked = options.hold_out ? std::max<std::size_t>(least / 2, 2) : 0;
        const auto lacking = [](std::size_t wanted, const Episodes& found) {
            return wanted - std::min(wanted, found.size());
        };
        const std::size_t lack = lacking(least, part.fitted) + lacking(least_checked, part.checked);
        part.result.needed = lack > 0 ? part.result.episodes + lack : least + least_checked;
        for (const Episode* episode : episodes) {
            if (which.bears_on(*episode)) share_out(episode);
        }
        thin_out(part.fitted);
        thin_out(part.checked);
    }

    double speed_error(const Episode& episode) const {
        return episode.free_since ? ball_speed_error(episode, log_, old_) : 0;
    }

    static void thin_out(Episodes& episodes) {
        if (episodes.size() <= most_episodes) return;
        for (std::size_t i = 0; i < most_episodes; ++i) episodes[i] = episodes[i * episodes.size() / most_episodes];
        episodes.resize(most_episodes);
    }

    Setup assembled() const {
        Setup setup = old_;
        for (const Part& part : parts_) {
            for (std::size_t i = 0; i < part.values.size(); ++i) part.parameters[i].set(setup, part.values[i]);
        }
        return setup;
    }

    void fit_alone(Part& part) {
        // A push that is predicted to stall, or to be unhindered, has no slope to follow. Its first moments have one.
        // So it is with a robot whose model is far off, and ends up facing anywhere.
        if (part.result.part.kind == PartKind::pushes || part.result.part.kind == PartKind::robots) {
            for (const double horizon : {0.3, 0.55}) fit({&part}, Seconds(horizon));
        }
        fit({&part});
    }

    /// To no more of each episode than `horizon`.
    void fit(const std::vector<Part*>& parts, Seconds horizon = Seconds::max()) {
        std::vector<Unknown> unknowns;
        std::set<const Episode*> episodes;
        for (const Part* part : parts) {
            episodes.insert(part->fitted.begin(), part->fitted.end());
            for (std::size_t i = 0; i < part->values.size(); ++i)
                unknowns.emplace_back(part->parameters[i].unknown).value = part->values[i];
        }
        std::vector<Episode> shortened;
        std::vector<double> speed_errors;
        for (const Episode* episode : episodes) {
            Episode& copy = shortened.emplace_back(*episode);
            while (log_.frames()[copy.last].time - log_.frames()[copy.first].time > horizon) --copy.last;
            speed_errors.push_back(speed_error(copy));
        }
        const auto take = [&](std::span<const double> values) {
            auto value = values.begin();
            for (Part* part : parts) {
                for (double& own : part->values) own = *value++;
            }
            new_ = assembled();
        };
        const auto residuals_for = [&](std::span<const double> values, std::vector<double>& residuals) {
            take(values);
            for (std::size_t i = 0; i < shortened.size(); ++i)
                add_errors(roll_out(shortened[i], log_, new_), speed_errors[i], residuals);
            for (const Part* part : parts) {
                for (std::size_t i = 0; i < part->values.size(); ++i) {
                    const Parameter& parameter = part->parameters[i];
                    // It counts as often as an episode's errors do, which are not independent of each other.
                    const std::size_t weight = part->result.part.kind == PartKind::pushes ? 20 : 5;
                    residuals.insert(residuals.end(), weight,
                                     (part->values[i] - parameter.unknown.value) / parameter.spread);
                }
            }
        };
        fit_least_squares(unknowns, residuals_for, 20);
        std::vector<double> best;
        for (const Unknown& unknown : unknowns) best.push_back(unknown.value);
        take(best);
    }

    /// The cost, and the median miss.
    std::pair<double, double> score(const Part& part, const Setup& setup) const {
        std::vector<double> residuals;
        std::vector<double> misses;
        for (const Episode* episode : part.checked) {
            const std::vector<Track> tracks = roll_out(*episode, log_, setup);
            add_errors(tracks, speed_error(*episode), residuals);
            if (part.result.part.is_tested_by(*episode)) misses.push_back(final_miss(tracks));
        }
        return {robust_cost(residuals), median(misses)};
    }

    /// Takes the part's old values back, unless its new ones predict better.
    void check(Part& part) {
        PartRefit& result = part.result;
        const std::vector<double> fitted = part.values;
        for (std::size_t i = 0; i < fitted.size(); ++i) {
            part.values[i] = part.parameters[i].unknown.value;
            result.figures.push_back({part.parameters[i].name, part.values[i], fitted[i], part.parameters[i].robot});
        }
        const Setup without = assembled();
        const auto [cost_before, miss_before] = score(part, without);
        const auto [cost_after, miss_after] = score(part, new_);
        result.miss_before = miss_before;
        result.miss_after = miss_after;
        if (cost_after >= 0.96 * cost_before) {
            result.verdict = PartRefit::Verdict::kept;
            new_ = without;
            return;
        }
        result.verdict = PartRefit::Verdict::changed;
        part.values = fitted;
        // A robot's own figures are fitted to less, and differ more from one fit to the next.
        const double clearly = result.part.robots.empty() && result.part.kind != PartKind::pushes ? 0.9 : 0.6;
        if (cost_after < clearly * cost_before) result.difference = result.part.difference(without, new_);
    }

    const PlayLog& log_;
    const Setup& old_;
    Setup new_;
    std::set<const Episode*> held_out_;
    std::vector<Part> parts_;
};

}  // namespace

bool Refit::has_changes() const {
    return std::ranges::count(parts, PartRefit::Verdict::changed, &PartRefit::verdict) > 0;
}

Refit refit(const PlayLog& log, const std::vector<Episode>& episodes, const Setup& setup, RefitOptions options) {
    return Refitter(log, episodes, setup, options).run();
}

}  // namespace mirobridge::sim
