#include "vision/geometry/wall_faces.hpp"

#include "core/statistics.hpp"

namespace mirobridge::vision {
namespace {

constexpr double wall_height_doubt = 0.08;  ///< of its height: walls are built by hand
constexpr double face_doubt = 0.3;          ///< pixels that blur and sharpening add to a face

/// The share of the camera's height that a wall has, going by one sighting of its face.
double rise_of(const Sighting& sighting, const CameraModel& camera) {
    const auto outward = [&](Pixel pixel) {
        return dot(camera.to_field(pixel, 0) - camera.position, sighting.mark.normal);
    };
    return 1 - outward(sighting.pixel) / outward(*sighting.rim);
}

}  // namespace

std::optional<Estimate> fit_wall_faces(Refinement& refinement, const Survey& survey,
                                       const std::optional<Corners>& clicks) {
    const CameraModel camera = camera_at(refinement.placement, survey);
    std::vector<Sighting> sightings = refinement.sightings;
    std::vector<double> rises;
    for (Sighting& sighting : sightings) {
        if (!sighting.is_band || !refinement.true_feet[index_of(sighting.mark.feature)]) sighting.rim.reset();
        if (sighting.rim) rises.push_back(rise_of(sighting, camera));
    }
    const double rise = median(rises);
    std::vector<double> widths;
    double metres = 0;
    for (Sighting& sighting : sightings) {
        if (sighting.rim && !(std::abs(rise_of(sighting, camera) - rise) < 0.3 * rise)) sighting.rim.reset();
        if (!sighting.rim) continue;
        widths.push_back((*sighting.rim - sighting.pixel).length());
        metres += sighting.mark.length;
    }
    if (metres < 0.8 * survey.span()) return std::nullopt;

    // A face and a top of one colour pass for one wide face, and so for a camera far too low.
    const double rough = survey.field.wall_height / rise;
    if (rough < 0.55 * survey.span()) return std::nullopt;
    const double spread = (quantile(rises, 0.75) - quantile(rises, 0.25)) / rise / 2;
    const double doubt = std::hypot(wall_height_doubt, face_doubt / median(widths), spread);
    const bool knows_height = survey.hints.height || survey.hints.lens;
    if (knows_height && std::abs(std::log(rough / camera.elevation)) > 0.4) return Estimate{rough, rough * doubt};

    Placement& placement = refinement.placement;
    const Evidence evidence{clicks, sightings, scatter_of(refinement, survey), refinement.true_feet, true};
    double height = rough;
    for (int round = 0; round < 2; ++round) {
        if (!knows_height) {
            placement.lean = placement.lean * (height / placement.elevation);
            placement.elevation = height;
        }
        placement.rim_height = camera_at(placement, survey).elevation * survey.field.wall_height / height;
        placement = fit_placement(placement, survey, evidence);
        height = camera_at(placement, survey).elevation * survey.field.wall_height / placement.rim_height;
    }
    return Estimate{height, height * doubt};
}

}  // namespace mirobridge::vision
