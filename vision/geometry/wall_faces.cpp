#include "vision/geometry/wall_faces.hpp"

#include "core/statistics.hpp"

namespace mirobridge::vision {
namespace {

constexpr double wall_height_sigma = 0.08;  ///< of its height: walls are built by hand
constexpr double face_sigma = 0.3;          ///< pixels that blur and sharpening add to a face

/// A wall's face as it is cast on the floor. Its width over its reach is the wall's height over the camera's.
struct Face {
    double width;  ///< m
    double reach;  ///< m from under the camera to its far edge
};

Face face_of(const Sighting& sighting, const CameraModel& camera) {
    const auto outward = [&](Pixel pixel) {
        return dot(camera.to_field(pixel, 0) - camera.position, sighting.mark.normal);
    };
    return {outward(*sighting.rim) - outward(sighting.pixel), outward(*sighting.rim)};
}

/// The wall's height over the camera's. Summing opposite walls cancels any error in the camera's position.
std::optional<double> rise_of(std::span<const Sighting> sightings, const CameraModel& camera, const FitInput& input) {
    Face sum{};
    int walls = 0;
    for (std::size_t wall = 0; wall < wall_count; ++wall) {
        std::vector<double> widths;
        std::vector<double> reaches;
        double metres = 0;
        for (const Sighting& sighting : sightings) {
            if (!sighting.rim || index_of(sighting.mark.feature) != wall) continue;
            const Face face = face_of(sighting, camera);
            widths.push_back(face.width);
            reaches.push_back(face.reach);
            metres += sighting.mark.length;
        }
        if (metres < 0.15 * input.span()) continue;
        sum = {sum.width + median(widths), sum.reach + median(reaches)};
        ++walls;
    }
    return walls >= 2 && sum.reach > 0 ? std::optional(sum.width / sum.reach) : std::nullopt;
}

/// Forgets the rims that disagree with `rise`. Returns the share by which the rest may mislead, if enough are left.
std::optional<double> sift_rims(std::span<Sighting> sightings, const CameraModel& camera, const FitInput& input,
                                double rise) {
    std::vector<double> ratios;
    std::vector<double> widths;
    double metres = 0;
    for (Sighting& sighting : sightings) {
        if (!sighting.rim) continue;
        const Face face = face_of(sighting, camera);
        ratios.push_back(face.width / face.reach / rise);
        if (std::abs(ratios.back() - 1) < 0.3) {
            widths.push_back((*sighting.rim - sighting.pixel).length());
            metres += sighting.mark.length;
        } else {
            sighting.rim.reset();
        }
    }
    if (metres < 0.8 * input.span()) return std::nullopt;
    const double spread = (quantile(ratios, 0.75) - quantile(ratios, 0.25)) / 2;
    return std::hypot(wall_height_sigma, face_sigma / median(widths), spread);
}

}  // namespace

std::optional<Estimate> fit_wall_faces(Refinement& refinement, const FitInput& input,
                                       const std::optional<Corners>& clicks) {
    Placement& placement = refinement.placement;
    const CameraModel camera = camera_at(placement, input);
    std::vector<Sighting> sightings = refinement.sightings;
    for (Sighting& sighting : sightings) {
        if (!sighting.is_band || !refinement.true_feet[index_of(sighting.mark.feature)]) sighting.rim.reset();
    }
    const std::optional<double> rise = rise_of(sightings, camera, input);
    if (!rise) return std::nullopt;
    double height = input.field.wall_height / *rise;
    // A face and a top of one colour pass for one wide face, and so for a camera far too low.
    if (height < 0.55 * input.span()) return std::nullopt;
    const bool knows_height = input.hints.height || input.hints.lens;
    if (knows_height && std::abs(std::log(height / camera.elevation)) > 0.5) return Estimate{height, 0.15 * height};
    const std::optional<double> sigma = sift_rims(sightings, camera, input, *rise);
    if (!sigma) return std::nullopt;

    const Evidence evidence{clicks, sightings, scatter_of(refinement, input), refinement.true_feet, true};
    for (int round = 0; round < 2; ++round) {
        if (!knows_height) {
            placement.lean = placement.lean * (height / placement.elevation);
            placement.elevation = height;
        }
        placement.rim_height = camera_at(placement, input).elevation * input.field.wall_height / height;
        placement = fit_placement(placement, input, evidence);
        height = camera_at(placement, input).elevation * input.field.wall_height / placement.rim_height;
    }
    return Estimate{height, height * *sigma};
}

}  // namespace mirobridge::vision
