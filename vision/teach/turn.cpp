#include "vision/teach/turn.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace mirobridge::vision {
namespace {

constexpr double least_top_correlation = 0.85;
constexpr double least_lead_over_other_turns = 0.1;
constexpr int other_turn_degrees = 60;

/// The colours within `radius` of the centre, seen with the front turned by `turn`, less their mean, as a unit vector.
std::vector<double> pattern_of(const TopLook& look, double radius, Angle turn) {
    constexpr int steps = 6;
    std::vector<Rgb> colours;
    Rgb sum;
    const Vec2 ahead = turn.direction() * (radius / steps / look.spacing());
    for (int x = -steps; x <= steps; ++x) {
        for (int y = -steps; y <= steps; ++y) {
            if (x * x + y * y > steps * steps) continue;
            const Vec2 place = ahead * x + left_of(ahead) * y;
            sum = sum + colours.emplace_back(look.at(place.x, -place.y));
        }
    }
    std::vector<double> pattern;
    double squares = 1e-9;
    for (const Rgb colour : colours) {
        const Rgb change = colour + sum * (-1.0F / static_cast<float>(colours.size()));
        for (const double channel : {change.red, change.green, change.blue})
            squares += std::pow(pattern.emplace_back(channel), 2);
    }
    for (double& channel : pattern) channel /= std::sqrt(squares);
    return pattern;
}

/// The correlation of the two for each degree by which the front of `now` might be turned.
std::vector<double> correlation_by_degree(const TopLook& before, const TopLook& now) {
    const double radius = std::min(before.size, now.size) / 2;
    const std::vector<double> seen = pattern_of(now, radius, {});
    std::vector<double> correlations;
    for (int degrees = 0; degrees < 360; ++degrees) {
        const std::vector<double> known = pattern_of(before, radius, Angle::from_degrees(degrees));
        correlations.push_back(std::inner_product(seen.begin(), seen.end(), known.begin(), 0.0));
    }
    return correlations;
}

}  // namespace

std::optional<Angle> turn_of_front(std::span<const TopLook> before, const TopLook& now) {
    const auto namesake = std::ranges::find(before, now.id, &TopLook::id);
    if (namesake == before.end()) return std::nullopt;
    const std::vector<double> correlations = correlation_by_degree(*namesake, now);
    const auto best = std::ranges::max_element(correlations);
    if (*best < least_top_correlation) return std::nullopt;
    const auto degrees = static_cast<int>(best - correlations.begin());
    for (int away = other_turn_degrees; away <= 360 - other_turn_degrees; ++away) {
        if (correlations[static_cast<std::size_t>((degrees + away) % 360)] > *best - least_lead_over_other_turns)
            return std::nullopt;
    }
    for (const TopLook& other : before) {
        if (other.id != now.id && std::ranges::max(correlation_by_degree(other, now)) > *best) return std::nullopt;
    }
    return Angle::from_degrees(degrees);
}

}  // namespace mirobridge::vision
