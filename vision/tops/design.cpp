#include "vision/tops/design.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace mirobridge::vision {
namespace {

constexpr double millimetres = 1000;  // in a metre

std::string svg_rectangle(Vec2 centre, Vec2 from, Vec2 to, Rgb colour) {
    const Vec2 size = (to - from) * millimetres;
    return fmt::format(R"(<rect x="{:g}" y="{:g}" width="{:g}" height="{:g}" fill="#{:02x}{:02x}{:02x}"/>)"
                       "\n",
                       centre.x - to.y * millimetres, centre.y - to.x * millimetres, size.y, size.x,
                       std::lround(colour.red), std::lround(colour.green), std::lround(colour.blue));
}

std::string svg_text(Vec2 middle, const std::string& text) {
    return fmt::format(
        R"(<text x="{:g}" y="{:g}" font-family="sans-serif" font-size="3.5" text-anchor="middle">{}</text>)"
        "\n",
        middle.x, middle.y, text);
}

}  // namespace

const TopPatch* TopDesign::patch_at(Vec2 point) const {
    const auto found = std::ranges::find_if(patches, [&](const TopPatch& patch) {
        return point.x >= patch.from.x && point.x < patch.to.x && point.y >= patch.from.y && point.y < patch.to.y;
    });
    return found == patches.end() ? nullptr : &*found;
}

Rgb TopDesign::colour_at(Vec2 point) const {
    const TopPatch* patch = patch_at(point);
    return patch != nullptr ? patch->colour : background;
}

TopLook look_of(const TopDesign& design) {
    TopLook look{.id = design.id};
    for (const TopPatch& patch : design.patches) {
        const double reach = std::max({-patch.from.x, -patch.from.y, patch.to.x, patch.to.y});
        look.size = &patch == design.patches.data() ? 2 * reach : std::max(look.size, 2 * reach);
    }
    // Each sample is a tent-weighted mean, about as soft as a camera's picture after resampling.
    constexpr int steps = 8;
    constexpr double blur = 1.3;  // samples
    for (std::size_t row = 0; row < look_side; ++row) {
        for (std::size_t column = 0; column < look_side; ++column) {
            const Vec2 centre{static_cast<double>(column) - (look_side - 1) / 2.0,
                              (look_side - 1) / 2.0 - static_cast<double>(row)};
            Rgb sum;
            for (int i = 1 - steps; i < steps; ++i) {
                for (int j = 1 - steps; j < steps; ++j) {
                    const Vec2 point = (centre + Vec2{1.0 * i, 1.0 * j} * (blur / steps)) * look.spacing();
                    sum = sum +
                          design.colour_at(point) * static_cast<float>((steps - std::abs(i)) * (steps - std::abs(j)));
                }
            }
            look.samples[row * look_side + column] = sum * (1.0F / (steps * steps * steps * steps));
        }
    }
    return look;
}

std::string to_svg(const std::vector<TopDesign>& designs) {
    constexpr double margin = 15;  // mm, like all lengths on the page
    constexpr double gap = 12;
    double pitch = 0;
    for (const TopDesign& design : designs) pitch = std::max(pitch, design.size * millimetres + gap);
    const double width = std::max(210.0, 2 * pitch + 2 * margin);
    const double height = std::max(297.0, std::ceil(static_cast<double>(designs.size()) / 2) * pitch + 2 * margin);

    std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:g}mm" height="{1:g}mm" viewBox="0 0 {0:g} {1:g}">)"
        "\n",
        width, height);
    for (std::size_t i = 0; i < designs.size(); ++i) {
        const TopDesign& design = designs[i];
        const double row = std::floor(static_cast<double>(i) / 2);
        const Vec2 centre{(width + (i % 2 == 0 ? -pitch : pitch)) / 2, margin + (row + 0.5) * pitch};
        const Vec2 corner{design.size / 2, design.size / 2};
        svg += svg_text(centre - Vec2{0, corner.y * millimetres + 2}, name(design.id) + ", front");
        svg += svg_rectangle(centre, -corner, corner, design.background);
        for (const TopPatch& patch : design.patches) svg += svg_rectangle(centre, patch.from, patch.to, patch.colour);
    }
    const std::string check = fmt::format("Print at 100 % on matt paper. Each square is {:g} mm wide.", pitch - gap);
    return svg + svg_text({width / 2, height - margin}, check) + "</svg>\n";
}

}  // namespace mirobridge::vision
