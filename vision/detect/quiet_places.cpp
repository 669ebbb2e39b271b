#include "vision/detect/quiet_places.hpp"

#include <algorithm>
#include <cstdlib>

namespace mirobridge::vision {
namespace {

constexpr std::size_t most_places = 96;
constexpr int least_frames = 16;

bool has_changed(const Glimpse& before, const Glimpse& now) {
    constexpr int noise = 14;  // grey levels
    std::uint8_t change = 0;
    for (std::size_t i = 0; i < before.size(); ++i)
        change = std::max<std::uint8_t>(change, std::max(before[i], now[i]) - std::min(before[i], now[i]));
    return change > noise;
}

}  // namespace

QuietPlaces::QuietPlaces(double top_pixels) : radius_(0.35 * top_pixels) {
    places_.reserve(most_places);
}

void QuietPlaces::update(const Overview& overview) {
    for (Place& place : places_) --place.frames_left;
    std::erase_if(places_, [&](const Place& place) {
        return place.frames_left <= 0 || has_changed(place.glimpse, overview.glimpse(place.pixel));
    });
}

bool QuietPlaces::contains(Pixel pixel) const {
    return std::ranges::any_of(places_, [&](const Place& place) {
        return std::max(std::abs(place.pixel.x - pixel.x), std::abs(place.pixel.y - pixel.y)) < radius_;
    });
}

void QuietPlaces::add(Pixel pixel, const Overview& overview) {
    if (places_.size() == most_places) return;
    // Lifetimes differ, so that the second looks do not all fall in one frame.
    places_.push_back({pixel, overview.glimpse(pixel), least_frames + static_cast<int>(added_++ % least_frames)});
}

}  // namespace mirobridge::vision
