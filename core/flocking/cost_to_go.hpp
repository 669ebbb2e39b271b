#pragma once

#include "core/flocking/behaviour.hpp"
#include "core/flocking/lattice.hpp"

namespace mirobridge::flocking {

/// How far a sheep has to go from anywhere, if it joins a planned way and follows it to its end. A metre counts for
/// more where it is narrow, and where sheep have baulked.
class CostToGo {
public:
    /// The lattice and the task's map have to outlive it.
    CostToGo(const FlockTask& task, const Lattice& lattice)
        : map_(task.map), berth_(task.settings.berth), lattice_(&lattice) {}

    /// `way` may not be empty.
    void follow(const std::vector<Vec2>& way);
    /// It counts from the next `follow` on.
    void shun(Vec2 place) { baulks_.push_back(place); }

    /// The best point beside `place`, and the cost from there. None if the way cannot be reached.
    std::optional<Lattice::Source> from(Vec2 place) const;
    /// Where the best way from `point` is after about `metres`.
    Vec2 further_on(Lattice::Point point, double metres) const;

private:
    double difficulty(Vec2 place, double room) const;

    const ObstacleMap* map_;
    double berth_;
    const Lattice* lattice_;
    Lattice::Costs costs_;
    std::vector<Vec2> baulks_;
};

}  // namespace mirobridge::flocking
