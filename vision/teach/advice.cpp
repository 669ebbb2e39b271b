#include "vision/teach/advice.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/geometry/angle.hpp"
#include "vision/detect/comparison.hpp"
#include "vision/detect/mosaic.hpp"

namespace mirobridge::vision {
namespace {

/// Whether the look, turned, would pass for the model's.
bool passes_for(const TopLook& look, Angle turn, const TopModel& model, const Mosaic& mosaic) {
    constexpr float own_residual = 0.06F;  // what a top may differ from itself by, elsewhere on the field
    constexpr float same_mosaic = 0.016F;  // for plain tops, whose only pattern is noise
    TopLook turned = look;
    for (std::size_t i = 0; i < look_area; ++i) {
        const Vec2 from = rotated({sample_places.column[i], sample_places.row[i]}, turn);
        turned.samples[i] = look.at(from.x, from.y);
    }
    Patch features = to_patch(turned);
    to_features(features, model.weight);
    return compare(features, model).residual < own_residual || difference(mosaic_of(features), mosaic) < same_mosaic;
}

bool fits_at_some_turn(const TopLook& look, const TopModel& model, const Mosaic& mosaic, int least_degrees) {
    for (int degrees = least_degrees; degrees <= 360 - least_degrees; degrees += 15) {
        if (passes_for(look, Angle::from_degrees(degrees), model, mosaic)) return true;
    }
    return false;
}

}  // namespace

bool look_alike(const TopLook& one, const TopLook& other) {
    const TopModel model(one);
    return fits_at_some_turn(other, model, mosaic_of(one, model.weight), 0);
}

std::vector<std::string> advise_on_tops(std::span<const TopLook> tops) {
    std::vector<std::string> warnings;
    for (const TopLook& top : tops) {
        const TopModel model(top);
        const Mosaic mosaic = mosaic_of(top, model.weight);
        if (fits_at_some_turn(top, model, mosaic, 60)) {
            warnings.push_back(
                fmt::format("{} is too symmetric to show where its front is; give its front and back different colours",
                            name(top.id)));
        }
        for (const TopLook& earlier : std::span(tops.data(), &top)) {
            if (!fits_at_some_turn(earlier, model, mosaic, 0)) continue;
            warnings.push_back(
                fmt::format("{} and {} look too alike, and may swap names; change a colour on one of them",
                            name(earlier.id), name(top.id)));
        }
    }
    return warnings;
}

}  // namespace mirobridge::vision
