#include "core/safety/diagnosis.hpp"

#include <array>
#include <vector>

namespace mirobridge {
namespace {

/// A robot that drives forward but steers the wrong way must not seem to obey.
constexpr double turning_weight = 2.5;
constexpr double sideways_weight = 1.5;

Vec3 weighted(const Travel& travel) {
    return {travel.forward(), turning_weight * travel.turning(), sideways_weight * travel.sideways};
}

struct Hypothesis {
    std::string_view cause;
    bool is_wiring;
    Travel (*motion_for)(const Travel& told);
};

constexpr std::string_view quarter_turn =
    "moves sideways; its top is probably taught or fixed a quarter turn off. Teach it again";
constexpr std::string_view swapped_and_reversed = "probably has its motors swapped, and one of them reversed";

constexpr std::array hypotheses{
    Hypothesis{"probably has both motors reversed", true,
               [](const Travel& told) {
                   return Travel{-told.left, -told.right};
               }},
    Hypothesis{"probably has its motors swapped", true,
               [](const Travel& told) {
                   return Travel{told.right, told.left};
               }},
    Hypothesis{"probably has its top back to front, or its motors swapped and reversed", true,
               [](const Travel& told) {
                   return Travel{-told.right, -told.left};
               }},
    Hypothesis{"probably has its left motor reversed", true,
               [](const Travel& told) {
                   return Travel{-told.left, told.right};
               }},
    Hypothesis{"probably has its right motor reversed", true,
               [](const Travel& told) {
                   return Travel{told.left, -told.right};
               }},
    Hypothesis{swapped_and_reversed, true,
               [](const Travel& told) {
                   return Travel{-told.right, told.left};
               }},
    Hypothesis{swapped_and_reversed, true,
               [](const Travel& told) {
                   return Travel{told.right, -told.left};
               }},
    Hypothesis{"does not turn its left wheel; check that motor, its wires and its gears", false,
               [](const Travel& told) {
                   return Travel{0, told.right};
               }},
    Hypothesis{"does not turn its right wheel; check that motor, its wires and its gears", false,
               [](const Travel& told) {
                   return Travel{told.left, 0};
               }},
    Hypothesis{quarter_turn, false,
               [](const Travel& told) {
                   return Travel{-told.turning(), told.turning(), told.forward()};
               }},
    Hypothesis{quarter_turn, false,
               [](const Travel& told) {
                   return Travel{-told.turning(), told.turning(), -told.forward()};
               }},
};

/// A mean in which each motion counts by how far it went.
struct WeightedMean {
    double sum = 0;
    double weight = 0;  ///< m

    void add(const Travel& told, const Travel& measured) {
        sum += agreement(told, measured) * measured.furthest();
        weight += measured.furthest();
    }
    double value() const { return weight > 0 ? sum / weight : 0; }
};

}  // namespace

double agreement(const Travel& told, const Travel& measured) {
    const double sizes = length(weighted(told)) * length(weighted(measured));
    return sizes > 1e-12 ? dot(weighted(told), weighted(measured)) / sizes : 0;
}

bool opposes(const Travel& told, const Travel& measured) {
    const auto goes_against = [&](double command, double travel) {
        return command * travel < 0 && std::abs(command) > 0.3 * told.furthest() &&
               std::abs(travel) > 0.45 * measured.furthest();
    };
    return goes_against(told.left, measured.left) || goes_against(told.right, measured.right);
}

std::string likely_cause(std::span<const Residual> residuals) {
    std::vector<std::pair<double, const Hypothesis*>> fits;
    for (const Hypothesis& hypothesis : hypotheses) {
        WeightedMean mean;
        for (const Residual& residual : residuals) mean.add(hypothesis.motion_for(residual.nominal), residual.measured);
        fits.emplace_back(mean.value(), &hypothesis);
    }
    std::ranges::sort(fits, std::greater());
    const auto [fit, best] = fits.front();
    if (fit < 0.55) return "does not follow its commands; check its wheels, its top and its radio address";
    if (!best->is_wiring) return std::string(best->cause);
    // One kind of motion alone fits two ways of wiring.
    const bool is_clear = fit > 0.8 && fit > fits[1].first + 0.2;
    return std::string(is_clear ? best->cause
                                : "probably has its motors swapped or reversed, or its top back to front") +
           "; run `calibrate motors`, which finds that and allows for it";
}

bool is_replayed(const std::deque<TimedPose>& path) {
    constexpr Seconds least_time{0.4};
    constexpr double least_way = 0.04;  // m
    const auto is_jump = [&](std::size_t i) {
        const double elapsed = (path[i].time - path[i - 1].time).count();
        return elapsed < 0.15 && distance(path[i].pose.position, path[i - 1].pose.position) > 0.02 + 2 * elapsed;
    };
    const auto is_alike = [&](std::size_t i, std::size_t j) {
        return distance(path[i].pose.position, path[j].pose.position) < 0.0018 &&
               (path[i].pose.heading - path[j].pose.heading).size() < 0.04;
    };
    bool jumped = false;
    for (std::size_t lag = 1; lag + 1 < path.size(); ++lag) {
        jumped |= is_jump(path.size() - lag);
        // A slow camera hides a short jump, but a moving robot never has exactly the same pose twice.
        const Pose& last = path.back().pose;
        const bool suspect = jumped || (last == path[path.size() - 1 - lag].pose && last != path[path.size() - 2].pose);
        double way = 0;
        for (std::size_t i = path.size() - 1; suspect && i > lag && is_alike(i, i - lag); --i) {
            way = std::max(way, distance(path[i].pose.position, path.back().pose.position));
            if (path.back().time - path[i].time > least_time && way > least_way) return true;
            if (path.back().time - path[i].time > 2 * least_time) break;
        }
    }
    return false;
}

std::optional<double> agreement_of(const std::deque<TimedPose>& path, const std::deque<Residual>& residuals,
                                   double track) {
    constexpr double least_way = 0.06;  // m
    WeightedMean mean;
    for (const Residual& residual : residuals) {
        Travel travel;
        auto pose = std::ranges::lower_bound(path, residual.from, {}, &TimedPose::time);
        for (; pose != path.end() && std::next(pose) != path.end() && std::next(pose)->time <= residual.to; ++pose)
            travel += travel_between(pose->pose, std::next(pose)->pose, track);
        if (residual.speed_of(travel) > still_speed) mean.add(residual.nominal, travel);
    }
    return mean.weight > least_way ? std::optional(mean.value()) : std::nullopt;
}

}  // namespace mirobridge
