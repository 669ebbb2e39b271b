#include "core/flocking/flight.hpp"

namespace mirobridge::flocking {
namespace {

/// How far ahead a sheep looks, as shares of its view. It tries the shorter if all is closed at the longer.
constexpr std::array flight_looks{0.6, 0.3};

bool is_open(const FlockTask& task, Vec2 sheep, Vec2 way, double look) {
    const FlockSettings& settings = task.settings;
    const Vec2 end = sheep + way * (look * settings.view);
    return task.map->clearance(end).distance > settings.radius + settings.margin &&
           task.map->is_clear({sheep, end}, settings.radius);
}

Vec2 way_to_flee(const FlockTask& task, Vec2 sheep, Vec2 away) {
    for (const double look : flight_looks) {
        for (const double degrees : {0, 20, -20, 40, -40, 60, -60, 85, -85, 110, -110, 140, -140, 180}) {
            const Vec2 way = rotated(away, Angle::from_degrees(degrees));
            if (is_open(task, sheep, way, look)) return way;
        }
    }
    return away;
}

}  // namespace

Vec2 flight_from(const FlockTask& task, Vec2 sheep, Vec2 dog) {
    const double fear = task.settings.repulsion * std::max(0.0, 1 - distance(sheep, dog) / task.settings.fright);
    return fear > 0 ? way_to_flee(task, sheep, unit(sheep - dog)) * fear : Vec2{};
}

FlightForecast::FlightForecast(const FlockTask& task, Vec2 sheep, Vec2 wanted) {
    std::array<std::optional<double>, bearings> open;
    for (const double look : flight_looks) {
        for (std::size_t i = 0; i < bearings; ++i) {
            const Vec2 way = Angle::from_radians(2 * pi * static_cast<double>(i) / bearings).direction();
            gains_[i] = dot(way, wanted);
            if (is_open(task, sheep, way, look)) open[i] = gains_[i];
        }
        if (std::ranges::any_of(open, [](const auto& one) { return one.has_value(); })) break;
    }
    for (std::size_t i = 0; i < bearings; ++i) {
        for (std::size_t turn = 0; turn <= bearings / 2; ++turn) {
            const std::optional<double>& left = open[(i + turn) % bearings];
            const std::optional<double>& right = open[(i + bearings - turn) % bearings];
            if (!left && !right) continue;
            gains_[i] = (*(left ? left : right) + *(right ? right : left)) / 2;
            break;
        }
    }
}

double FlightForecast::gain(Vec2 away) const {
    const double at = (Angle::of(away).radians() / (2 * pi) + 1) * bearings;
    const auto before = static_cast<std::size_t>(at);
    return std::lerp(gains_[before % bearings], gains_[(before + 1) % bearings], at - std::floor(at));
}

}  // namespace mirobridge::flocking
