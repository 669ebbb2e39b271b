#include "vision/detect/strangers.hpp"

#include <algorithm>
#include <cmath>

namespace mirobridge::vision {
namespace {

constexpr float top = 7;  // samples across one
constexpr float named_margin = 0.15F;

/// A colour without its grey.
struct Chroma {
    float red = 0;   ///< against green
    float blue = 0;  ///< against red and green

    static Chroma of(Rgb c) { return {0.866F * (c.red - c.green), c.blue - 0.5F * (c.red + c.green)}; }
    float dot(Chroma other) const { return red * other.red + blue * other.blue; }
    float length() const { return std::sqrt(dot(*this)); }
    float cosine(Chroma other) const { return dot(other) / (length() * other.length() + 1e-3F); }
};

float brightest(Rgb colour) {
    return std::max(std::max(colour.red, colour.green), colour.blue);
}

/// Whether only a top is likely to have this colour: skin, wood and the ball are red to orange, and lines are pale.
bool is_telling(Rgb colour, const StrangerSearch& search, float leniency) {
    const Chroma chroma = Chroma::of(colour);
    const float saturation = leniency * chroma.length() / (brightest(colour) + 10);
    if (search.opponent_colour) {
        const Chroma taught = Chroma::of(*search.opponent_colour);
        const float taught_saturation = taught.length() / (brightest(*search.opponent_colour) + 10);
        if (chroma.cosine(taught) > 0.95F && saturation > 0.6F * taught_saturation) return true;
    }
    if (colour.red < brightest(colour)) return saturation > 0.2F;
    const float hue = (colour.green - colour.blue) / std::max(colour.red - colour.blue, 1.0F);
    if (hue > -0.35F && hue < 0.55F) return false;
    return saturation > (hue > 0 && hue < 0.8F ? 0.42F : 0.2F);
}

Rgb colour_at(const Patch& patch, std::size_t i) {
    return {patch.channel[0][i], patch.channel[1][i], patch.channel[2][i]};
}

float distance_squared(std::size_t i, float column, float row) {
    const float x = sample_places.column[i] - column;
    const float y = sample_places.row[i] - row;
    return x * x + y * y;
}

/// The median of the patch's border.
Rgb floor_of(const Patch& patch) {
    std::array<float, 3> median{};
    for (std::size_t c = 0; c < 3; ++c) {
        std::array<float, 20> border{};
        for (std::size_t i = 0; i < 5; ++i) {
            const std::size_t along = 3 * i;
            border[4 * i] = patch.channel[c][along];
            border[4 * i + 1] = patch.channel[c][along * look_side + look_side - 1];
            border[4 * i + 2] = patch.channel[c][look_area - 1 - along];
            border[4 * i + 3] = patch.channel[c][look_area - (along + 1) * look_side];
        }
        std::ranges::nth_element(border, border.begin() + 8);
        median[c] = border[8];
    }
    return {median[0], median[1], median[2]};
}

/// How far each sample's colour is from every mixture of floor and grey.
Samples paint_of(const Patch& patch, const Samples& open, Rgb floor) {
    const Chroma base = Chroma::of(floor);
    const float inverse = 1 / (base.dot(base) + 1);
    Samples paint{};
    for (std::size_t i = 0; i < look_area; ++i) {
        const Chroma chroma = Chroma::of(colour_at(patch, i));
        const float share = std::min(std::max(chroma.dot(base) * inverse, 0.0F), 1.5F);
        paint[i] = open[i] * Chroma{chroma.red - share * base.red, chroma.blue - share * base.blue}.length();
    }
    return paint;
}

/// What lies around one seed. Areas are in tops.
struct Survey {
    Pixel centre;
    float paint = 0;       ///< the strongest at the seed, in grey levels
    float area = 0;        ///< painted
    float telling = 0;     ///< painted in colours that only tops have
    float thinness = 0;    ///< the width of the paint's narrow way, in tops
    float spill = 0;       ///< the share of the surroundings that has the seed's colour
    float brightness = 0;  ///< of the seed over the floor
    PerTeam<float> team_area;
};

/// The middle of the paint near the seed. A top's patch is never far from its centre, which keeps two touching robots
/// from being taken for one between them.
std::pair<float, float> middle_of(const Samples& cover) {
    float column = 0;
    float row = 0;
    for (int round = 0; round < 3; ++round) {
        float mass = 1e-3F;
        float x = 0;
        float y = 0;
        for (std::size_t i = 0; i < look_area; ++i) {
            if (cover[i] == 0 || distance_squared(i, column, row) > 0.45F * top * top) continue;
            mass += cover[i];
            x += cover[i] * sample_places.column[i];
            y += cover[i] * sample_places.row[i];
        }
        const float shrink = std::min(1.0F, 0.4F * top * mass / (std::hypot(x, y) + 1e-3F)) / mass;
        column = x * shrink;
        row = y * shrink;
    }
    return {column, row};
}

Survey survey(const Patch& patch, const Samples& open, const Grid& grid, const StrangerSearch& search) {
    const Rgb floor = floor_of(patch);
    const Samples paint = paint_of(patch, open, floor);
    std::size_t peak = 7 * look_side + 7;
    for (const std::size_t i : {peak + 1, peak + look_side, peak + look_side + 1})
        peak = paint[i] > paint[peak] ? i : peak;
    Survey result{.paint = paint[peak], .brightness = brightest(colour_at(patch, peak)) / (brightest(floor) + 5)};
    Samples cover{};
    for (std::size_t i = 0; i < look_area; ++i) {
        cover[i] = std::min(std::max((paint[i] - 4) / (paint[peak] + 1) * 5 - 0.6F, 0.0F), 1.0F);
    }
    const auto [column, row] = middle_of(cover);
    result.centre = grid.at(column, row);

    const Chroma seed = Chroma::of(colour_at(patch, peak));
    constexpr Chroma blue{-0.45F, 0.9F};
    constexpr Chroma yellow{-0.1F, -1};
    constexpr float sample_area = 1 / (top * top);
    std::array<float, 3> second{};
    float outside = 0;
    for (std::size_t i = 0; i < look_area; ++i) {
        const float away = distance_squared(i, column, row);
        outside += away > 0.64F * top * top ? 1 : 0;
        if (cover[i] == 0) continue;
        const Rgb colour = colour_at(patch, i);
        const Chroma chroma = Chroma::of(colour);
        const bool strong = paint[i] > 0.4F * paint[peak];
        if (away > 0.64F * top * top) {
            result.spill += strong && chroma.cosine(seed) > 0.9F ? 1 : 0;
        } else if (away < 0.45F * top * top) {
            const float area = cover[i] * sample_area;
            const float x = sample_places.column[i] - column;
            const float y = sample_places.row[i] - row;
            second = {second[0] + area * x * x, second[1] + area * x * y, second[2] + area * y * y};
            result.area += area;
            result.telling += strong && is_telling(colour, search, 1) ? area : 0;
            result.team_area.blue += chroma.cosine(blue) > 0.85F ? area : 0;
            result.team_area.yellow += chroma.cosine(yellow) > 0.85F ? area : 0;
        }
    }
    result.spill /= outside;
    const float narrow = (second[0] + second[2]) / 2 - std::hypot((second[0] - second[2]) / 2, second[1]);
    result.thinness = std::sqrt(12 * std::max(narrow, 0.0F) / (result.area + 1e-3F)) / top;
    return result;
}

bool is_robot(const Survey& s) {
    return s.paint > 14 && s.area > 0.25F && s.telling > 0.1F && s.thinness > 0.4F && s.spill < 0.14F &&
           s.brightness > 1.1F;
}

void close_disc(Samples& open, const Grid& grid, Pixel centre, float radius) {
    const Pixel offset = centre - grid.centre;
    const double area = grid.across.x * grid.down.y - grid.across.y * grid.down.x;
    const auto column = static_cast<float>((offset.x * grid.down.y - offset.y * grid.down.x) / area);
    const auto row = static_cast<float>((offset.y * grid.across.x - offset.x * grid.across.y) / area);
    if (std::max(std::abs(column), std::abs(row)) > look_side / 2.0F + radius) return;
    for (std::size_t i = 0; i < look_area; ++i)
        open[i] = distance_squared(i, column, row) < radius * radius ? 0 : open[i];
}

}  // namespace

void find_strangers(const Scene& scene, std::span<const Seed> seeds, const StrangerSearch& search,
                    std::vector<Stranger>& found) {
    const Field& field = scene.field;
    const auto ball_radius = static_cast<float>(1.35 * field.ball_radius / field.robot_size) * top;
    int failures_left = 8;
    Patch patch;
    found.clear();
    for (const Seed& seed : seeds) {
        if (seed.strength < 0.06F || failures_left == 0 || found.size() == found.capacity()) break;
        if (!is_telling(seed.colour, search, 1.2F) || scene.on_named_top(seed.pixel, named_margin)) continue;
        const Vec2 place = scene.camera.to_field(seed.pixel, field.robot_height);
        const auto within = [&](Vec2 point, double tops) {
            const auto is_near = [&](Vec2 robot) { return distance(robot, point) < tops * field.robot_size; };
            return std::ranges::any_of(found, is_near, &Stranger::position) ||
                   std::ranges::any_of(scene.named, is_near,
                                       [](const Candidate& robot) { return robot.pose.position; });
        };
        if (within(place, 0.6)) continue;

        const Grid grid = grid_at(scene.camera, {place, {}}, field.robot_height, field.robot_size / top);
        scene.sampler.read(grid, patch);
        Samples open = scene.unexplained(grid, named_margin);
        if (search.ball) close_disc(open, grid, *search.ball, ball_radius);
        for (const Stranger& other : found) close_disc(open, grid, other.pixel, 0.6F * top);
        const Survey seen = survey(patch, open, grid, search);
        const Vec2 position = scene.camera.to_field(seen.centre, field.robot_height);
        if (!is_robot(seen) || within(position, 0.75) || !in_play(field, position, field.wall_thickness)) {
            --failures_left;
            continue;
        }
        const Team likelier = search.likelier_team;
        const bool other_team = seen.team_area[other(likelier)] > 3 * seen.team_area[likelier] + 0.1F;
        found.push_back({position, seen.centre, other_team ? other(likelier) : likelier});
    }
}

}  // namespace mirobridge::vision
