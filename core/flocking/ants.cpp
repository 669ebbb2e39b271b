#include "core/flocking/exploring.hpp"
#include "core/flocking/route.hpp"

namespace mirobridge::flocking {
namespace {

using Node = Roadmap::Node;

/// For each edge from `start`, the share of all nodes whose cheapest way begins with it.
std::vector<double> shares_beyond(const Roadmap& roadmap, Node start) {
    const std::vector<Roadmap::Edge>& edges = roadmap.edges_of(start);
    using Step = std::tuple<double, Node, std::size_t>;  // its cost, its end, and the first edge of its way
    std::priority_queue<Step, std::vector<Step>, std::greater<>> open;
    for (std::size_t i = 0; i < edges.size(); ++i) open.emplace(edges[i].cost, edges[i].to, i);
    std::vector<bool> reached(roadmap.places().size());
    reached[start] = true;
    std::vector<double> shares(edges.size());
    while (!open.empty()) {
        const auto [cost, node, first] = open.top();
        open.pop();
        if (reached[node]) continue;
        reached[node] = true;
        shares[first] += 1 / static_cast<double>(reached.size());
        for (const Roadmap::Edge& edge : roadmap.edges_of(node)) open.emplace(cost + edge.cost, edge.to, first);
    }
    return shares;
}

/// Members that walk the roadmap from node to node, and remember the way that they came.
class Ants : public Behaviour {
public:
    explicit Ants(FlockTask task) : task_(std::move(task)), roadmap_(make_roadmap(task_)), random_(task_.seed, 32) {}

    const PathFinder* path_finder() const override { return &roadmap_; }

protected:
    struct Ant {
        std::vector<Node> memory;  ///< each once; the last is where it is heading
        Route route;               ///< empty while it is off the roadmap
    };

    static void remember(std::vector<Node>& memory, Node node) {
        std::erase(memory, node);
        memory.push_back(node);
    }

    virtual Vec2 somewhere_at(Node node) { return roadmap_.places()[node]; }
    /// Puts the next node last in `memory`.
    virtual void go_on(std::vector<Node>& memory) = 0;

    Steering walk(Ant& ant, Vec2 here, Seconds time) {
        const FlockSettings& settings = task_.settings;
        if (ant.route.is_empty()) {
            const std::optional<Node> nearest = roadmap_.nearest_in_sight(here);
            if (!nearest) return {task_.map->clearance(here).away, explorers_company};
            remember(ant.memory, *nearest);
            ant.route = Route({roadmap_.places()[*nearest]});
        }
        // Near enough that a crowd can arrive together, and that the next edge starts about here.
        const double reach = std::max(settings.spacing, task_.map->clearance(ant.route.end()).distance / 2);
        if (distance(here, ant.route.end()) < reach) {
            go_on(ant.memory);
            ant.route = Route({somewhere_at(ant.memory.back())});
        }
        return {unit(ant.route.subgoal(here, time, *task_.map, roadmap_, settings) - here), explorers_company};
    }

    /// An edge from the last node, other than the way back, by the odds that `odds_of` gives it. Null at a dead end.
    template <typename Odds>
    const Roadmap::Edge* pick(const std::vector<Node>& memory, Odds odds_of) {
        const Roadmap::Edge* picked = nullptr;
        double total = 0;
        for (const Roadmap::Edge& edge : roadmap_.edges_of(memory.back())) {
            if (memory.size() > 1 && edge.to == memory[memory.size() - 2]) continue;
            const double odds = odds_of(edge);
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
        const Roadmap::Edge* edge =
            pick(memory, [this](const Roadmap::Edge& one) { return std::pow(one.weight, -task_.settings.pheromone); });
        // From a dead end the only way is back, and so on until there is a branch.
        const Node next = edge != nullptr ? edge->to : memory.front();
        roadmap_.edge(here, next).weight += 1;
        roadmap_.edge(next, here).weight += 1;
        memory = {here, next};
    }
};

/// A weight below 1 says that an edge has been tried in vain. One above 1 is a trail, which is heavier the nearer it is
/// to the goal. A member reads and marks the roadmap only at and beside the nodes where it has been.
class SearchingAnts final : public Ants {
public:
    using Ants::Ants;

    void urge(std::span<const Boid> flock, Seconds time, std::span<Steering> urges) override {
        ants_.resize(flock.size());
        const Vec2 goal = task_.goal.at(time);
        const Seconds elapsed = time - last_mark_.value_or(time);
        const bool marks = !last_mark_ || elapsed.count() * task_.settings.speed > task_.settings.view / 4;
        if (marks) {
            evaporate(elapsed);
            last_mark_ = time;
        }
        for (std::size_t i = 0; i < flock.size(); ++i) {
            const Vec2 here = flock[i].position;
            if (!is_in_view(task_, here, goal)) {
                if (marks && !ants_[i].route.is_empty()) reconsider(ants_[i], here);
                urges[i] = walk(ants_[i], here, time);
                continue;
            }
            urges[i] = settle_at(task_, here, time);
            const bool has_just_arrived = !std::exchange(ants_[i].route, {}).is_empty() || ants_[i].memory.empty();
            if (has_just_arrived || (marks && task_.goal.speed > 0)) mark_goal(goal, ants_[i].memory);
        }
    }

private:
    static constexpr double trail = 30;
    static constexpr double faintest = 0.01;
    static constexpr double lightest = 1e-6;

    void go_on(std::vector<Node>& memory) override {
        const Node here = memory.back();
        if (scent_at(here) > 0) return remember(memory, heaviest_from(here).to);
        const Node before = memory.size() > 1 ? memory[memory.size() - 2] : here;
        double widest = 0;
        const Roadmap::Edge* edge = pick(memory, [&](const Roadmap::Edge& one) {
            widest = std::max(widest, share_of(here, one));
            return std::pow(one.weight, task_.settings.pheromone) * share_of(here, one);
        });
        const Node next = edge != nullptr ? edge->to : before;
        // The next to come here is to try another way, and others are to keep away from here.
        // A way to little floor needs fewer members, and each that takes it has far to come back.
        lighten(here, next, std::pow(0.5, edge != nullptr ? widest / share_of(here, *edge) : 1));
        lighten(next, here, 0.5);
        for (const Roadmap::Edge& other : roadmap_.edges_of(here)) {
            if (other.to != next && other.to != before) lighten(other.to, here, 0.7);
        }
        remember(memory, next);
    }

    /// How much of the floor lies beyond an edge. It depends on the roadmap alone, and not on the goal or the search.
    double share_of(Node from, const Roadmap::Edge& edge) {
        constexpr double least = 0.02;
        std::vector<double>& shares = shares_[from];
        if (shares.empty()) shares = shares_beyond(roadmap_, from);
        return least + shares[static_cast<std::size_t>(&edge - roadmap_.edges_of(from).data())];
    }

    void lighten(Node from, Node to, double factor) {
        double& weight = roadmap_.edge(from, to).weight;
        if (weight <= 1) weight = std::max(lightest, weight * factor);
    }

    /// On a trail, a member turns back or cuts a corner as soon as that is the shorter way.
    void reconsider(Ant& ant, Vec2 here) {
        lay_trail(ant.memory);
        const FlockSettings& settings = task_.settings;
        const auto worth = [&](Node node) { return scent_at(node) * fading(distance(here, roadmap_.places()[node])); };
        const Node target = ant.memory.back();
        for (const Roadmap::Edge& edge : roadmap_.edges_of(target)) {
            const Vec2 place = roadmap_.places()[edge.to];
            if (worth(edge.to) <= worth(ant.memory.back()) || heaviest_from(edge.to).to == target ||
                !task_.map->is_clear({here, place}, settings.radius + settings.margin / 2))
                continue;
            remember(ant.memory, edge.to);
            ant.route = Route({place});
        }
    }

    const Roadmap::Edge& heaviest_from(Node node) const {
        return *std::ranges::max_element(roadmap_.edges_of(node), {}, &Roadmap::Edge::weight);
    }

    /// The strength of the best trail from a node, or 0.
    double scent_at(Node node) const { return std::max(0.0, heaviest_from(node).weight - 1); }

    /// The share of a trail's strength that is left `way` metres further from the goal.
    double fading(double way) const { return std::exp(-way / (2 * length(task_.map->half_size()))); }

    static void strengthen(Roadmap::Edge& edge, double scent) {
        if (scent > faintest) edge.weight = std::max(edge.weight, 1 + scent);
    }

    /// Extends any trail that touches the nodes where a member has been to the rest of them.
    void lay_trail(const std::vector<Node>& memory) {
        const auto extend_to = [this](Node node) {
            for (Roadmap::Edge& edge : roadmap_.edges_of(node)) {
                if (const double scent = scent_at(edge.to); scent > 0) strengthen(edge, scent * fading(edge.cost));
            }
        };
        std::for_each(memory.begin(), memory.end(), extend_to);
        std::for_each(memory.rbegin(), memory.rend(), extend_to);
    }

    /// The trail ends on the edge that passes nearest to the goal, since no node may have it in view.
    void mark_goal(Vec2 goal, std::vector<Node>& memory) {
        std::optional<std::pair<Node, Node>> nearest;
        double least = 1e300;
        for (Node node = 0; node < roadmap_.places().size(); ++node) {
            for (const Roadmap::Edge& edge : roadmap_.edges_of(node)) {
                const Vec2 point = nearest_point({roadmap_.places()[node], roadmap_.places()[edge.to]}, goal);
                if (distance(point, goal) >= least || !task_.map->is_clear({point, goal}, task_.settings.radius))
                    continue;
                least = distance(point, goal);
                nearest = {node, edge.to};
            }
        }
        if (!nearest) return;
        for (const auto& [from, to] : {*nearest, std::pair(nearest->second, nearest->first)}) {
            // Were both ends alike, members would circle between the far end and its other ways.
            strengthen(roadmap_.edge(from, to), trail * fading(distance(roadmap_.places()[from], goal)));
            remember(memory, from);
        }
        lay_trail(memory);
    }

    /// A trail to where a goal was has to yield to one to where it is, so it fades faster than the goal gets away.
    void evaporate(Seconds elapsed) {
        const double left = fading(2 * task_.goal.speed * elapsed.count());
        for (Node node = 0; node < roadmap_.places().size(); ++node) {
            for (Roadmap::Edge& edge : roadmap_.edges_of(node)) {
                const double scent = (edge.weight - 1) * left;
                if (edge.weight > 1) edge.weight = scent > faintest ? 1 + scent : 1;
            }
        }
    }

    std::optional<Seconds> last_mark_;
    std::vector<std::vector<double>> shares_{roadmap_.places().size()};  ///< of the nodes that have been visited
};

}  // namespace

std::unique_ptr<Behaviour> covering_as_ants(const FlockTask& task) {
    return std::make_unique<CoveringAnts>(task);
}

std::unique_ptr<Behaviour> searching_as_ants(const FlockTask& task) {
    return std::make_unique<SearchingAnts>(task);
}

}  // namespace mirobridge::flocking
