#pragma once

#include <optional>
#include <span>
#include <vector>

#include "vision/detect/overview.hpp"
#include "vision/detect/scene.hpp"

namespace mirobridge::vision {

/// A robot whose top was not taught.
struct Stranger {
    Vec2 position;
    Pixel pixel;
    Team team = Team::yellow;  ///< by its colours, so only a guess
};

struct StrangerSearch {
    std::optional<Pixel> ball;
    std::optional<Rgb> opponent_colour;  ///< counts as paint even if it is pale, or close to skin
    Team likelier_team = Team::yellow;
};

/// Fills `found`, as far as its capacity goes, with the top-sized patches of paint that nothing else explains.
void find_strangers(const Scene& scene, std::span<const Seed> seeds, const StrangerSearch& search,
                    std::vector<Stranger>& found);

}  // namespace mirobridge::vision
