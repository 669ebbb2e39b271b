#include "core/flocking/exploring.hpp"
#include "core/flocking/route.hpp"

namespace mirobridge::flocking {
namespace {

using Node = Roadmap::Node;

/// Members that walk the roadmap from node to node, and remember the way that they came.
class Ants : public Behaviour {
public:
    explicit Ants(FlockTask task) : task_(std::move(task)), roadmap_(make_roadmap(task_)), random_(task_.seed, 32) {}

    const PathFinder* path_finder() const override { return &roadmap_; }

protected:
    struct Ant {
        std::vector<Node> memory;  ///< the last is where it is heading; empty while it is off the roadmap
        Route route;
    };

    virtual Vec2 somewhere_at(Node node) { return roadmap_.places()[node]; }
    /// Adds the next node to `memory`, or takes the last off to go back.
    virtual void go_on(std::vector<Node>& memory) = 0;

    Steering walk(Ant& ant, Vec2 here, Seconds time) {
        const FlockSettings& settings = task_.settings;
        if (ant.memory.empty()) {
            const std::optional<Node> nearest = roadmap_.nearest_in_sight(here);
            if (!nearest) return {task_.map->clearance(here).away, explorers_company};
            ant = {{*nearest}, Route({roadmap_.places()[*nearest]})};
        }
        // Near enough that a crowd can arrive together, and that the next edge starts about here.
        const double reach = std::max(settings.spacing, task_.map->clearance(ant.route.end()).distance / 2);
        if (distance(here, ant.route.end()) < reach) {
            go_on(ant.memory);
            ant.route = Route({somewhere_at(ant.memory.back())});
        }
        return {unit(ant.route.subgoal(here, time, *task_.map, roadmap_, settings) - here), explorers_company};
    }

    /// An edge from the last node, other than the way back, with odds of its weight to the `power`. Null at a dead end.
    Roadmap::Edge* pick(const std::vector<Node>& memory, double power) {
        Roadmap::Edge* picked = nullptr;
        double total = 0;
        for (Roadmap::Edge& edge : roadmap_.edges_of(memory.back())) {
            if (memory.size() > 1 && edge.to == memory[memory.size() - 2]) continue;
            const double odds = std::pow(edge.weight, power);
            total += odds;
            if (random_.uniform() * total <= odds) picked = &edge;
        }
        return picked;
    }

    FlockTask task_;
    Roadmap roadmap_;
    Random random_;
    std::vector<Ant> ants_;
};

class CoveringAnts final : public Ants {
public:
    using Ants::Ants;

    void urge(std::span<const Boid> flock, Seconds time, std::span<Steering> urges) override {
        ants_.resize(flock.size());
        for (std::size_t i = 0; i < flock.size(); ++i) urges[i] = walk(ants_[i], flock[i].position, time);
    }

private:
    /// Where the floor is wider than a sensor reaches, ants that kept to the axis would never see its sides.
    Vec2 somewhere_at(Node node) override {
        const Vec2 place = roadmap_.places()[node];
        const double spare = std::max(0.0, task_.map->clearance(place).distance - task_.settings.view / 3);
        return place + Angle::from_radians(random_.within(pi)).direction() * spare;
    }

    void go_on(std::vector<Node>& memory) override {
        const Node here = memory.back();
        const Roadmap::Edge* edge = pick(memory, -task_.settings.pheromone);
        // From a dead end the only way is back, and so on until there is a branch.
        const Node next = edge != nullptr ? edge->to : memory.front();
        roadmap_.edge(here, next).weight += 1;
        roadmap_.edge(next, here).weight += 1;
        memory = {here, next};
    }
};

class SearchingAnts final : public Ants {
public:
    using Ants::Ants;

    void urge(std::span<const Boid> flock, Seconds time, std::span<Steering> urges) override {
        ants_.resize(flock.size());
        const Vec2 goal = task_.goal.at(time);
        for (std::size_t i = 0; i < flock.size(); ++i) {
            const Vec2 here = flock[i].position;
            if (!is_in_view(task_, here, goal)) {
                urges[i] = walk(ants_[i], here, time);
                continue;
            }
            urges[i] = settle_at(task_, here, time);
            if (!ants_[i].memory.empty()) lay_trail(std::exchange(ants_[i].memory, {}));
            if (task_.goal.speed > 0 && time >= next_mark_) mark_moving_goal(goal, time);
        }
    }

private:
    static constexpr double trail = 30;
    static constexpr double lightest = 0.05;

    void go_on(std::vector<Node>& memory) override {
        const Roadmap::Edge* edge = pick(memory, task_.settings.pheromone);
        if (edge == nullptr) {
            // It is not to be sent down the same dead end again.
            const Node dead_end = memory.back();
            const Node before = memory[memory.size() - 2];
            scale(before, dead_end, 0.25);
            memory.pop_back();
            if (roadmap_.edges_of(before).size() <= 2) memory = {dead_end, before};
            return;
        }
        // So that the next to come here tries another way, until there is a trail.
        if (edge->weight <= 1) scale(memory.back(), edge->to, 0.85);
        const auto earlier = std::ranges::find(memory, edge->to) - memory.begin();
        memory.push_back(edge->to);
        for (; std::ssize(memory) > earlier + 1; memory.pop_back())
            scale(memory[memory.size() - 2], memory.back(), 0.7);
    }

    void scale(Node from, Node to, double factor) {
        double& weight = roadmap_.edge(from, to).weight;
        weight = std::max(lightest, weight * factor);
    }

    /// Where the way passed near itself, the trail takes the short cut. Edges beside it lead onto it.
    void lay_trail(const std::vector<Node>& memory) {
        std::vector<int> place(roadmap_.places().size(), -1);
        for (std::size_t i = 0; i < memory.size(); ++i) place[memory[i]] = static_cast<int>(i);
        for (Node node = 0; node < place.size(); ++node) {
            std::vector<Roadmap::Edge>& edges = roadmap_.edges_of(node);
            const auto onward = std::ranges::max_element(edges, {}, [&](const auto& edge) { return place[edge.to]; });
            const bool has_trail = std::ranges::any_of(edges, [](const auto& edge) { return edge.weight > 1; });
            if (!has_trail && onward != edges.end() && place[onward->to] > place[node]) onward->weight = trail;
        }
    }

    /// Whoever follows a goal that moves draws the trail on behind it.
    void mark_moving_goal(Vec2 goal, Seconds time) {
        next_mark_ = time + Seconds(task_.settings.view / task_.goal.speed / 5);
        const std::optional<Node> nearest = roadmap_.nearest_in_sight(goal);
        if (!nearest) return;
        for (Roadmap::Edge& out : roadmap_.edges_of(*nearest)) {
            out.weight = std::min(out.weight, 1.0);
            for (Roadmap::Edge& old : roadmap_.edges_of(out.to)) old.weight = std::min(old.weight, 1.0);
            roadmap_.edge(out.to, *nearest).weight = trail;
        }
    }

    Seconds next_mark_{};
};

}  // namespace

std::unique_ptr<Behaviour> covering_as_ants(const FlockTask& task) {
    return std::make_unique<CoveringAnts>(task);
}

std::unique_ptr<Behaviour> searching_as_ants(const FlockTask& task) {
    return std::make_unique<SearchingAnts>(task);
}

}  // namespace mirobridge::flocking
