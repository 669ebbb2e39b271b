#pragma once

#include <vector>

#include "vision/detect/overview.hpp"

namespace mirobridge::vision {

/// Remembers the seeds where a search found nothing, such as the corners of walls, so that they are not searched in
/// every frame. A place is forgotten as soon as anything around it changes, and after a few frames in any case.
class QuietPlaces {
public:
    explicit QuietPlaces(double top_pixels);

    /// Call once a frame, before the others.
    void update(const Overview& overview);
    bool contains(Pixel pixel) const;
    void add(Pixel pixel, const Overview& overview);
    void clear() { places_.clear(); }

private:
    struct Place {
        Pixel pixel;
        Glimpse glimpse;
        int frames_left = 0;
    };

    double radius_;  ///< pixels
    std::vector<Place> places_;
    unsigned added_ = 0;
};

}  // namespace mirobridge::vision
