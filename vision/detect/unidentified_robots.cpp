#include "vision/detect/unidentified_robots.hpp"

#include <algorithm>
#include <cmath>

#include "vision/detect/survey.hpp"

namespace mirobridge::vision {
namespace {

constexpr float samples_across_top = survey_samples_a_top;
constexpr float least_prominence = 0.18F;
constexpr float named_margin = 0.12F;
constexpr std::size_t most_unidentified = 2 * max_robots_per_team;

/// No field has so many patches that all stand out alike.
bool is_garbled(std::span<const Seed> seeds) {
    constexpr std::size_t too_many = 160;
    return seeds.size() > too_many && seeds[too_many].strength > 0.45F * seeds.front().strength;
}

void close_disc(Plane& open, const Grid& grid, Pixel centre, float radius) {
    const auto [column, row] = grid.steps(centre - grid.centre);
    if (std::max(std::abs(column), std::abs(row)) < look_side / 2.0F + radius) open *= 1 - disc(column, row, radius);
}

}  // namespace

UnidentifiedRobotFinder::UnidentifiedRobotFinder(const Looks& looks, double top_pixels)
    : opponent_colour_(looks.opponent), top_pixels_(top_pixels), quiet_(top_pixels) {
    PerTeam<int> taught;
    for (const TopLook& look : looks.tops) ++taught[look.id.team];
    likelier_team_ = taught.blue < taught.yellow ? Team::blue : Team::yellow;
    found_.reserve(most_unidentified);
    earlier_.reserve(most_unidentified);
}

std::span<const UnidentifiedRobot> UnidentifiedRobotFinder::find(const SearchContext& context, const Overview& overview,
                                                                 std::span<const Seed> seeds,
                                                                 std::optional<Pixel> ball) {
    std::swap(found_, earlier_);
    found_.clear();
    if (is_garbled(seeds)) return found_;
    quiet_.update(overview);
    const auto is_named = [&](const Seed& seed) { return context.on_named_top(seed.pixel, 0); };
    const auto best_named = std::ranges::find_if(seeds, is_named);
    // The taught tops show how much a top stands out in this light.
    const float strongest = seeds.empty() ? 1 : seeds.front().strength;
    const float usual = best_named == seeds.end() ? strongest : std::max(best_named->strength, strongest / 2);
    int failures_left = 12;
    for (const Seed& seed : seeds) {
        if (failures_left == 0 || found_.size() == most_unidentified) break;
        const float prominence = std::clamp(seed.strength / usual, was_shown(seed.colour) ? 0.7F : 0, 1.0F);
        if (prominence < least_prominence) continue;
        const auto is_near = [&](Pixel pixel) { return (pixel - seed.pixel).length() < 0.6 * top_pixels_; };
        if (context.on_named_top(seed.pixel, named_margin) ||
            std::ranges::any_of(found_, is_near, &UnidentifiedRobot::pixel) ||
            (ball && (*ball - seed.pixel).length() < 0.35 * top_pixels_) || quiet_.contains(seed.pixel)) {
            continue;
        }
        if (const std::optional<UnidentifiedRobot> robot = examine(context, seed, prominence, ball)) {
            found_.push_back(*robot);
        } else {
            quiet_.add(seed.pixel, overview);
            --failures_left;
        }
    }
    return found_;
}

void UnidentifiedRobotFinder::forget() {
    found_.clear();
    quiet_.clear();
}

bool UnidentifiedRobotFinder::was_shown(Rgb colour) const {
    if (!opponent_colour_) return false;
    const Chroma seen = Chroma::of(colour);
    const Chroma shown = Chroma::of(*opponent_colour_);
    return seen.cosine(shown) > 0.93F && seen.length() > 0.4F * shown.length();
}

std::optional<UnidentifiedRobot> UnidentifiedRobotFinder::examine(const SearchContext& context, const Seed& seed,
                                                                  float prominence, std::optional<Pixel> ball) {
    const Field& field = context.field;
    const Vec2 place = context.camera.to_field(seed.pixel, field.robot_height);
    const Grid grid = grid_at(context.camera, {place, {}}, field.robot_height, field.robot_size / samples_across_top);
    context.sampler.read(grid, patch_);
    Plane open = Plane::Map(context.unexplained(grid, named_margin).data());
    if (ball)
        close_disc(open, grid, *ball,
                   static_cast<float>(1.35 * field.ball_radius / field.robot_size) * samples_across_top);
    for (const UnidentifiedRobot& other : found_) close_disc(open, grid, other.pixel, 0.55F * samples_across_top);
    const PaintSurvey s = survey(patch_, open, grid);
    const Vec2 position = context.camera.to_field(s.centre, field.robot_height);

    const auto has_robot_near = [&](Vec2 point, double tops) {
        const auto is_near = [&](Vec2 robot) { return distance(robot, point) < tops * field.robot_size; };
        return std::ranges::any_of(found_, is_near, &UnidentifiedRobot::position) ||
               std::ranges::any_of(context.named, is_near, [](const Candidate& robot) { return robot.pose.position; });
    };
    if (has_robot_near(position, 0.72)) return std::nullopt;
    const bool on_a_side = has_robot_near(context.camera.to_field(s.centre, field.robot_height / 4), 0.8);
    const bool was_there = std::ranges::any_of(earlier_, [&](const UnidentifiedRobot& robot) {
        return robot.was_clear && distance(robot.position, position) < 0.7 * field.robot_size;
    });
    const double into_walls = std::max(beyond_walls(field, position) / field.robot_size + 0.4, 0.0);
    const double odds = top_odds(s) + 2.2 * std::log(prominence) - 10 * into_walls - (on_a_side ? 1.5 : 0) +
                        (was_shown(seed.colour) ? 5 : 0);
    if (!(odds > (was_there ? -4 : 0))) return std::nullopt;
    const bool other_team = s.team_area[other(likelier_team_)] > 3 * s.team_area[likelier_team_] + 0.1F;
    return UnidentifiedRobot{position, s.centre, other_team ? other(likelier_team_) : likelier_team_,
                             was_there || odds > 2.5};
}

}  // namespace mirobridge::vision
