#include "core/flocking/cost_to_go.hpp"

namespace mirobridge::flocking {

void CostToGo::follow(const std::vector<Vec2>& way) {
    std::vector<Lattice::Source> sources = lattice_->around(way.back());
    double left = 0;
    for (std::size_t i = way.size() - 1; i > 0; --i) {
        const int steps = static_cast<int>(distance(way[i - 1], way[i]) / lattice_->step()) + 1;
        const Vec2 step = (way[i - 1] - way[i]) / steps;
        for (int done = 1; done <= steps; ++done) {
            const Vec2 place = way[i] + step * done;
            left += length(step) * difficulty(place, map_->clearance(place).distance);
            for (const auto& [point, gap] : lattice_->around(place)) sources.push_back({point, left + gap});
        }
    }
    constexpr double off_the_way = 1.2;
    lattice_->spread(sources, costs_, [this](Lattice::Point point, double /*cost*/) {
        return off_the_way * difficulty(lattice_->place_of(point), lattice_->room_at(point));
    });
}

double CostToGo::difficulty(Vec2 place, double room) const {
    const double narrow = std::max(0.0, 1 - room / berth_);
    const auto baulks = std::ranges::count_if(baulks_, [&](Vec2 baulk) { return distance(baulk, place) < berth_; });
    return (1 + 6 * narrow * narrow) * static_cast<double>(1 + 2 * baulks);
}

std::optional<Lattice::Source> CostToGo::from(Vec2 place) const {
    std::optional<Lattice::Source> best;
    for (const auto& [point, gap] : lattice_->around(place)) {
        const double cost = costs_.to[point] + gap;
        if (cost < (best ? best->cost : Lattice::unreached)) best = {point, cost};
    }
    return best;
}

Vec2 CostToGo::further_on(Lattice::Point point, double metres) const {
    for (int steps = 0; steps * lattice_->step() < metres; ++steps) point = lattice_->downhill(point, costs_);
    return lattice_->place_of(point);
}

}  // namespace mirobridge::flocking
