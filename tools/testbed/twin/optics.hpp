#pragma once

#include <cstdint>
#include <vector>

#include "core/time.hpp"
#include "core/world/field.hpp"
#include "tools/testbed/twin/lens.hpp"
#include "vision/tops/look.hpp"

namespace mirobridge::twin {

/// The reflection of a lamp, which whitens the floor and the tops alike.
struct Glare {
    Vec2 centre;
    double radius = 0.2;   ///< m
    double whiteness = 0;  ///< added at its centre, of 255
};

/// Everything between the field and the camera's bytes. The defaults are a perfect camera.
struct Optics {
    Lens lens;
    vision::Rgb floor{38, 38, 38};
    vision::Rgb cast{1, 1, 1};  ///< multiplies each colour: exposure and the colour of the light
    Vec2 shading;               ///< the light's relative change for each metre along x and y
    double vignette = 0;        ///< the share of light that is lost in the picture's corners
    std::vector<Glare> glares;
    Seconds exposure{};    ///< what moves is smeared over this long
    Seconds readout{};     ///< from the first row to the last, of a rolling shutter
    double blur = 0;       ///< pixels, standard deviation
    double noise = 0;      ///< of 255, standard deviation
    int jpeg_quality = 0;  ///< 0 for no compression

    /// How brightly a point of the field is lit.
    float light_at(Vec2 point) const { return static_cast<float>(1 + dot(shading, point)); }
};

/// A camera and a room as hard as real labs', with the whole field and its goals in view.
Optics draw_optics(const Field& field, std::uint64_t seed, int width = 640, int height = 480);

}  // namespace mirobridge::twin
