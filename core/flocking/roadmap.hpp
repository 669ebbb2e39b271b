#pragma once

#include <optional>

#include "core/flocking/a_star.hpp"
#include "core/flocking/path_finder.hpp"
#include "core/world/obstacle_map.hpp"

namespace mirobridge::flocking {

/// Places joined by straight edges, which a flock plans on and marks as ants do.
class Roadmap final : public PathFinder {
public:
    using Node = AStar::Node;

    struct Edge {
        Node to = 0;
        double cost = 0;    ///< m, and more where it is narrow
        double weight = 1;  ///< the flock's pheromone, for this direction
    };

    /// An empty one, with room for `most_nodes`, for members of `radius`. The map has to outlive it.
    Roadmap(const ObstacleMap& map, std::size_t most_nodes, double radius);

    Node add_node(Vec2 place);
    void add_edge(Node a, Node b, double cost);
    void forget_searches() { search_ = AStar(places_.size()); }

    /// The cheapest way, with both ends. Empty if there is none.
    std::vector<Node> nodes_between(Node from, Node to);
    std::vector<Vec2> path(Vec2 from, Vec2 to) override;
    void shun(Vec2 place, double radius) override;
    std::size_t expanded() const override { return search_.expanded(); }

    const std::vector<Vec2>& places() const { return places_; }
    const std::vector<Edge>& edges_of(Node node) const { return edges_[node]; }
    std::vector<Edge>& edges_of(Node node) { return edges_[node]; }
    /// The two have to be neighbours.
    Edge& edge(Node from, Node to) { return *std::ranges::find(edges_[from], to, &Edge::to); }
    std::optional<Node> nearest_in_sight(Vec2 point) const;

private:
    const ObstacleMap* map_;
    double radius_;
    std::vector<Vec2> places_;
    std::vector<std::vector<Edge>> edges_;
    AStar search_;
};

/// `point`, moved straight away from what is nearest until something else is as near.
Vec2 onto_medial_axis(const ObstacleMap& map, Vec2 point);

}  // namespace mirobridge::flocking
