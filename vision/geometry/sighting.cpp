#include "vision/geometry/sighting.hpp"

#include <algorithm>

namespace mirobridge::vision {
namespace {

constexpr double widest_line = 0.03;  ///< m
constexpr double widest_wall = 0.08;  ///< m, its face and top together as a low camera sees them
constexpr double least_step = 8;      ///< of 255
constexpr int samples_a_grain = 2;
constexpr int edge_reach = 2 * samples_a_grain;  ///< samples over which a blurred edge climbs, each way

/// Brightness across a mark, averaged along it.
struct Profile {
    std::vector<double> levels;
    int middle = 0;

    double operator[](int i) const { return levels[std::clamp(i + middle, 0, 2 * middle)]; }
    double slope(int i) const { return (*this)[i + 1] - (*this)[i - 1]; }
    double step(int i) const { return (*this)[i + edge_reach] - (*this)[i - edge_reach]; }
    bool is_steepest(int i, double sign) const {
        return sign * slope(i) > 0 && sign * slope(i) > sign * slope(i - 1) && sign * slope(i) >= sign * slope(i + 1);
    }
};

Profile read_profile(const Brightness& picture, Pixel centre, Pixel stride, Pixel span, int reach) {
    const int rows = std::clamp(static_cast<int>(span.length() / picture.grain()), 2, 9);
    Profile profile{std::vector<double>(2 * reach + 1), reach};
    for (int row = 0; row < rows; ++row) {
        const Pixel start = centre + span * ((row + 0.5) / rows - 0.5);
        for (int i = -reach; i <= reach; ++i) profile.levels[i + reach] += picture.at(start + stride * i) / rows;
    }
    return profile;
}

/// The centre of the hill of `height` around `peak`, from the part of it above a third of its top.
template <typename Height>
double centre_of_hill(int peak, int reach, const Height& height) {
    const double floor = height(peak) / 3;
    double mass = height(peak) - floor;
    double moment = 0;
    for (const int way : {-1, 1}) {
        for (int i = 1; i <= reach && height(peak + way * i) > floor; ++i) {
            mass += height(peak + way * i) - floor;
            moment += (height(peak + way * i) - floor) * way * i;
        }
    }
    return peak + moment / mass;
}

double centre_of_edge(const Profile& profile, int at, double sign) {
    return centre_of_hill(at, edge_reach - 1, [&](int i) { return sign * profile.slope(i); });
}

std::optional<double> find_ridge(const Profile& profile, int reach, int flank) {
    const auto beside = [&](int i) { return std::max(profile[i - flank], profile[i + flank]); };
    std::optional<int> best;
    double best_score = 0;
    for (int i = -reach; i <= reach; ++i) {
        if (profile[i] < profile[i - 1] || profile[i] < profile[i + 1]) continue;
        const double strength = contrast(profile[i], beside(i));
        if (profile[i] - beside(i) < least_step || strength < 0.15) continue;
        const double score = std::min(strength, 0.8) * (1 - 0.5 * i * i / (reach * reach));
        if (score > best_score) {
            best_score = score;
            best = i;
        }
    }
    if (!best) return std::nullopt;
    return centre_of_hill(*best, flank, [&](int i) { return profile[i] - beside(*best); });
}

/// The rise from a dark wall top to the room may be as strong as the foot's, so the innermost strong one counts.
std::optional<int> find_foot(const Profile& profile, int reach, int wall) {
    const auto strength = [&](int i) {
        const bool rises = profile.is_steepest(i, 1) && profile.step(i) > least_step;
        return rises ? contrast(profile[i + edge_reach], profile[i - edge_reach]) : 0;
    };
    double strongest = 0;
    for (int i = -reach; i <= reach; ++i) strongest = std::max(strongest, strength(i));
    if (strongest < 0.25) return std::nullopt;
    for (int i = -reach - wall / 2; i <= reach; ++i) {
        if (strength(i) >= 0.45 * strongest) return i >= -reach ? std::optional(i) : std::nullopt;
    }
    return std::nullopt;
}

bool falls_again(const Profile& profile, int foot, int wall) {
    double brightest = 0;
    for (int i = foot; i <= foot + wall; ++i) {
        brightest = std::max(brightest, profile[i]);
        if (brightest - profile[i] > 0.4 * (brightest - profile[foot - edge_reach]) && i > foot + 1) return true;
    }
    return false;
}

/// The next clear edge beyond the foot: down to a black top, or up to a white one that the lamps light better.
std::optional<double> find_rim(const Profile& profile, int foot, int wall) {
    for (int i = foot + edge_reach; i <= foot + wall; ++i) {
        const double sign = profile.slope(i) > 0 ? 1 : -1;
        const bool is_clear =
            sign * profile.slope(i) > 0.25 * profile.slope(foot) && sign * profile.step(i) > 0.25 * profile.step(foot);
        if (is_clear && profile.is_steepest(i, sign)) return centre_of_edge(profile, i, sign);
    }
    return std::nullopt;
}

}  // namespace

std::optional<Sighting> sight(const Brightness& picture, const CameraModel& camera, const Mark& mark, double reach) {
    const Pixel centre = camera.to_pixel(mark.point, 0);
    const Vec2 half = left_of(mark.normal) * (mark.length / 2);
    const Pixel span = camera.to_pixel(mark.point + half, 0) - camera.to_pixel(mark.point - half, 0);
    const Pixel across = Pixel{-span.y, span.x} * (1 / span.length());
    const Pixel stride = across * (picture.grain() / samples_a_grain);
    const double samples_a_metre = camera.pixels_a_metre(mark.point) / stride.length();
    if (!(samples_a_metre > 20 && samples_a_metre < 1e4)) return std::nullopt;
    const auto samples = [&](double metres) { return static_cast<int>(std::ceil(metres * samples_a_metre)); };
    const int search = std::max(samples(reach), edge_reach);

    Sighting sighting{.mark = mark, .across = across};
    if (is_paint(mark.feature)) {
        const int flank = samples(widest_line / 2) + edge_reach;
        const auto ridge = find_ridge(read_profile(picture, centre, stride, span, search + 2 * flank), search, flank);
        if (!ridge) return std::nullopt;
        sighting.pixel = centre + stride * *ridge;
    } else {
        const int wall = samples(widest_wall);
        const Profile profile = read_profile(picture, centre, stride, span, search + wall + edge_reach);
        const std::optional<int> foot = find_foot(profile, search, wall);
        if (!foot) return std::nullopt;
        sighting.pixel = centre + stride * centre_of_edge(profile, *foot, 1);
        sighting.is_band = falls_again(profile, *foot, wall);
        if (const auto rim = find_rim(profile, *foot, wall)) sighting.rim = centre + stride * *rim;
    }
    if (camera.inset(sighting.pixel) < 1.5 * picture.grain()) return std::nullopt;
    return sighting;
}

}  // namespace mirobridge::vision
