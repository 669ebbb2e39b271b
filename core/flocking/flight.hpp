#pragma once

#include "core/flocking/behaviour.hpp"

namespace mirobridge::flocking {

/// How a sheep flees from the dog. It does not run into a pocket that it can see the end of, but takes the open way
/// that is nearest to straight away.
Vec2 flight_from(const FlockTask& task, Vec2 sheep, Vec2 dog);

/// The dog's estimate of how one sheep would flee, from whichever side it is approached.
class FlightForecast {
public:
    /// `wanted` is the direction in which the sheep ought to go.
    FlightForecast(const FlockTask& task, Vec2 sheep, Vec2 wanted);

    /// The cosine between its flight and `wanted`, if `away` is the direction from the dog to it.
    double gain(Vec2 away) const;

private:
    static constexpr std::size_t bearings = 16;
    std::array<double, bearings> gains_{};
};

}  // namespace mirobridge::flocking
