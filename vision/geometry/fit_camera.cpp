#include "vision/geometry/fit_camera.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "vision/geometry/corners.hpp"
#include "vision/geometry/find_field.hpp"
#include "vision/geometry/wall_faces.hpp"

namespace mirobridge::vision {
namespace {

/// Marks are read in pictures of about this many pixels from corner to corner of the field, or fewer.
constexpr double finest_span = 900;
/// A fit that leaves a click by more than this share of the field's diagonal has caught on to something else.
constexpr double furthest_stray = 0.035;

struct Answer {
    Refinement refinement;
    std::optional<Corners> clicks;
};

Brightness brightness_for(const Frame& frame, const Placement& placement, const FitInput& input) {
    return {frame, std::exp(placement.log_scale) * input.span() / finest_span};
}

/// The small field's paint comes near the middle one's at 0.8 times the size, so each kind of line has to agree.
bool is_proved_by_paint(const Refinement& fit, const FitInput& input) {
    using enum Feature;
    const auto holds = [&](Feature feature) {
        return fit.shown[index_of(feature)] < 0.03 * input.span() || fit.share({feature}) > 0.6;
    };
    const bool has_witness = fit.wall_share() > 0.6 || fit.share({crosses}) > 0.5 || fit.share({circle}) > 0.6;
    return fit.pattern_share() > 0.45 && has_witness &&
           std::ranges::all_of(std::array{halfway_line, left_fronts, right_fronts, area_sides}, holds);
}

/// Any dark rectangle has four edges, so the goals and the corner triangles have to be there too.
bool is_proved_by_walls(const Refinement& fit) {
    using enum Feature;
    const auto holds = [&](Feature wall) { return fit.share({wall}) > 0.5 && fit.true_feet[index_of(wall)]; };
    return std::abs(fit.placement.log_aspect) < 0.03 && fit.share({goal_side}) > 0.4 && fit.share({triangle}) > 0.5 &&
           std::ranges::all_of(std::array{top_wall, right_wall, bottom_wall, left_wall}, holds);
}

bool is_certain(const Refinement& fit, const FitInput& input) {
    const CameraModel camera = camera_at(fit.placement, input);
    const auto is_near_picture = [&](Vec2 corner) {
        return camera.inset(camera.to_pixel(corner, 0)) > -0.1 * std::max(input.width, input.height);
    };
    return std::ranges::all_of(input.corners(), is_near_picture) && std::abs(fit.placement.log_aspect) < 0.15 &&
           (is_proved_by_paint(fit, input) || is_proved_by_walls(fit));
}

Answer find_unaided(const Frame& frame, const FitInput& input) {
    for (const FieldSearch search : {FieldSearch::quick, FieldSearch::thorough}) {
        Refinement best;
        for (const Placement& start : propose_placements(frame, input, search)) {
            Refinement fit = refine(start, brightness_for(frame, start, input), input, std::nullopt);
            if (is_certain(fit, input) && fit.support() > best.support()) best = std::move(fit);
        }
        if (best.support() > 0) return {std::move(best)};
    }
    const bool is_whole = input.hints.part == FieldPart::whole;
    throw Error(fmt::format(
        "{} {} field cannot be found from its lines and walls, so clicks are needed; check {}, or give --corners, "
        "clockwise from the top left",
        is_whole ? "the" : "this camera's part of the", input.field.name, is_whole ? "--field" : "its `part`"));
}

/// The clicks' own answer, with no sightings, unless enough of the field shows near them.
Refinement refine_clicks(const Frame& frame, const FitInput& input, const Corners& clicks) {
    Refinement best{placement_from_corners(clicks, input, 0)};
    const Brightness picture = brightness_for(frame, best.placement, input);
    for (const double barrel : barrels_to_try(input)) {
        Refinement fit = refine(placement_from_corners(clicks, input, barrel), picture, input, clicks);
        const bool shows_enough = fit.pattern_share() > 0.3 || fit.wall_share() > 0.6;
        const bool stays_near = stray_from(clicks, fit.placement, input) < furthest_stray;
        if (shows_enough && stays_near && fit.support() > 1.03 * best.support()) best = std::move(fit);
    }
    return best;
}

Answer follow_clicks(const Frame& frame, const FitInput& input, const Corners& clicks) {
    std::vector<Answer> answers;
    for (const Corners& reading : readings_of(clicks, input)) {
        answers.push_back({refine_clicks(frame, input, reading), reading});
    }
    std::ranges::sort(answers, std::greater{}, [](const Answer& answer) { return answer.refinement.support(); });
    if (answers.size() > 1 && answers[0].refinement.support() <= 1.15 * answers[1].refinement.support()) {
        throw Error(
            "the lines and walls do not show which way round this part of the field lies; check the corners, "
            "and the camera's `part`");
    }
    return answers.front();
}

/// Intrinsics hold for any size of the same picture, but not for another crop of the sensor.
CameraModel scaled_to(const Frame& frame, const CameraModel& lens) {
    const CameraModel scaled = lens.scaled(static_cast<double>(frame.width) / lens.width);
    if (scaled.height != frame.height) {
        throw Error(
            fmt::format("the intrinsics are for a {} x {} picture, and this one is {} x {}; measure the lens "
                        "at this size, or remove camera.intrinsics",
                        lens.width, lens.height, frame.width, frame.height));
    }
    return scaled;
}

FitQuality quality_of(const Refinement& fit, const FitInput& input) {
    FitQuality quality{.wall_share = fit.wall_share(), .line_share = fit.paint_share()};
    const CameraModel camera = camera_at(fit.placement, input);
    double squares = 0;
    for (const Sighting& sighting : fit.sightings) {
        squares += std::pow(miss_of(sighting, fit.placement, camera) / camera.pixels_a_metre(sighting.mark.point), 2);
    }
    if (!fit.sightings.empty()) quality.residual = std::sqrt(squares / static_cast<double>(fit.sightings.size()));
    return quality;
}

void judge_height(CameraFit& fit, const FitInput& input, const std::optional<Estimate>& by_walls) {
    const CameraHints& hints = input.hints;
    const double height = fit.camera.elevation;
    if (hints.lens) {
        fit.quality.height_source = HeightSource::intrinsics;
        if (!hints.height || std::abs(*hints.height - height) < 0.05 * height) return;
        fit.warnings.push_back(
            fmt::format("the intrinsics put the camera {:.2f} m up, not {:.2f} m; check its height, "
                        "and that its zoom is as it was",
                        height, *hints.height));
    } else if (hints.height) {
        fit.quality.height_source = HeightSource::tape;
        if (!by_walls || std::abs(by_walls->value - height) < 4 * by_walls->sigma) return;
        fit.warnings.push_back(
            fmt::format("the walls suggest a camera about {:.1f} m up, not {:.2f} m; check its height in metres, "
                        "and the field's wall_height",
                        by_walls->value, height));
    } else {
        fit.quality.height_source = by_walls ? HeightSource::walls : HeightSource::guess;
        fit.quality.height_sigma = by_walls ? by_walls->sigma : 0;
        const double share = by_walls ? by_walls->sigma / height : 0.3;
        const double error = share * input.field.robot_height / height * input.span() / 2;
        fit.warnings.push_back(fmt::format(
            "the camera's height is {}, so a robot in a corner may be {:.0f} mm off; measure it and set camera.height",
            by_walls ? "estimated from the walls" : "a guess", 1000 * error));
    }
}

void judge_shape(CameraFit& fit, const Refinement& refinement, const FitInput& input) {
    if (!fit.quality.residual) {
        fit.warnings.emplace_back(
            "too little shows of the lines and walls near the corners, so the corners stand as "
            "given and the lens is not measured; check them, or run `mirobridge calibrate lens`");
    } else if (std::ranges::count(refinement.true_feet, true) < 3 && refinement.pattern_share() < 0.3) {
        fit.warnings.emplace_back(
            "the foot of the walls does not show, so the field's size rests on the corners as "
            "given; they belong on the floor, inside the walls");
    }
    if (const double stretch = std::abs(refinement.placement.log_aspect); stretch > 0.035) {
        fit.warnings.push_back(
            fmt::format("the picture is {:.0f} % out of shape for the {} field; unless the "
                        "camera's pixels are not square, check --field",
                        100 * stretch, input.field.name));
    }
}

}  // namespace

CameraFit fit_camera(const Frame& frame, const Field& field, const std::optional<Corners>& corners,
                     const CameraHints& hints) {
    FitInput input{field, hints, frame.width, frame.height};
    if (hints.lens) input.hints.lens = scaled_to(frame, *hints.lens);
    auto [refinement, clicks] = corners ? follow_clicks(frame, input, *corners) : find_unaided(frame, input);
    const std::optional<Estimate> by_walls = fit_wall_faces(refinement, input, clicks);
    CameraFit fit{camera_at(refinement.placement, input), quality_of(refinement, input)};
    judge_shape(fit, refinement, input);
    judge_height(fit, input, by_walls);
    return fit;
}

}  // namespace mirobridge::vision
