#include "vision/teach/palette.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>

namespace mirobridge::vision {
namespace {

float grey_of(Rgb colour) {
    return (colour.red + colour.green + colour.blue) / 3;
}

/// The mean over the patch's middle, clear of its blurred edges.
Rgb colour_seen(const SightedTop& sighting, const TopPatch& patch) {
    constexpr std::array shares{0.35, 0.5, 0.65};
    const Vec2 size = patch.to - patch.from;
    Rgb sum;
    for (const double ahead : shares) {
        for (const double left : shares)
            sum = sum + sighting.colour_at(patch.from + Vec2{ahead * size.x, left * size.y});
    }
    return sum * (1.0F / (shares.size() * shares.size()));
}

/// How the sighted patches differ from their designs, on the whole.
struct Fading {
    float seen_grey = 0;
    float designed_grey = 1e-3F;
    float seen_chroma = 0;
    float designed_chroma = 1e-3F;

    void add(Rgb designed, Rgb seen) {
        seen_grey += grey_of(seen);
        designed_grey += grey_of(designed);
        seen_chroma += chroma_of(seen);
        designed_chroma += chroma_of(designed);
    }
    float gain() const { return seen_grey / designed_grey; }
    Rgb operator()(Rgb colour) const {
        const float grey = grey_of(colour);
        const auto level = [&](float designed) {
            return std::clamp(grey * gain() + (designed - grey) * seen_chroma / designed_chroma, 0.0F, 255.0F);
        };
        return {level(colour.red), level(colour.green), level(colour.blue)};
    }
};

}  // namespace

void match_palette(std::vector<TopDesign>& designs, std::span<const SightedTop> sightings) {
    if (sightings.empty()) return;
    Fading overall;
    std::map<std::string, std::vector<Rgb>> shades;
    for (const SightedTop& sighting : sightings) {
        const TopDesign& design = *std::ranges::find(designs, sighting.id, &TopDesign::id);
        Fading here;
        for (const TopPatch& patch : design.patches) {
            here.add(patch.colour, colour_seen(sighting, patch));
            overall.add(patch.colour, colour_seen(sighting, patch));
        }
        // Each robot stands in its own light, which is taken out before shades are compared.
        for (const TopPatch& patch : design.patches) {
            shades[patch.colour_name].push_back(colour_seen(sighting, patch) * (1 / std::max(here.gain(), 0.01F)));
        }
    }
    for (TopDesign& design : designs) {
        design.background = overall(design.background);
        for (TopPatch& patch : design.patches) {
            const std::vector<Rgb>& seen = shades[patch.colour_name];
            patch.colour = seen.empty() ? overall(patch.colour) : Rgb{};
            for (const Rgb shade : seen)
                patch.colour = patch.colour + shade * (overall.gain() / static_cast<float>(seen.size()));
        }
    }
}

}  // namespace mirobridge::vision
