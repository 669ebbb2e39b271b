#include "config/top_designs.hpp"

#include <fmt/core.h>

#include "config/presets.hpp"
#include "config/section.hpp"

namespace mirobridge::config {
namespace {

vision::Rgb read_colour(const Value& value) {
    const std::vector<double> levels = value.as_numbers(3, {0, 255});
    return {static_cast<float>(levels[0]), static_cast<float>(levels[1]), static_cast<float>(levels[2])};
}

const Value& colour_named_by(const Value& name, const Value& colours) {
    std::vector<std::string> names;
    for (const Value& colour : colours.as_map()) names.push_back(colour.key());
    return colours.as_map()[name.as_choice(names)];
}

vision::TopPatch read_patch(const Value& place, const Value& colour, double size) {
    const std::vector<double> edges = place.as_numbers(4, {-size / 2, size / 2, "metres"});
    if (edges[2] <= edges[0] || edges[3] <= edges[1]) place.fail("is empty; give [least x, least y, most x, most y]");
    return {{edges[0], edges[1]}, {edges[2], edges[3]}, colour.key(), read_colour(colour)};
}

}  // namespace

std::vector<vision::TopDesign> load_top_designs(const std::string& name_or_path) {
    const Value document = load_preset_or_file("tops", argument("--tops", name_or_path));
    check_version(document, 1);
    const Section file(document,
                       {"version", "size", "background", "colours", "team_patch", "number_patches", "numbers"});
    const double size = file["size"].as_number({0.02, 0.5, "metres"});
    const Value& colours = file["colours"];
    const std::vector<Value>& places = file["number_patches"].as_list();
    const std::vector<Value>& numbers = file["numbers"].as_list();
    if (numbers.empty() || numbers.size() > max_robots_per_team) {
        file["numbers"].fail(fmt::format("has {} robots; give 1 to {}", numbers.size(), max_robots_per_team));
    }

    std::vector<vision::TopDesign> designs;
    for (const Team team : both_teams) {
        const Value* team_colour = colours.find(name(team));
        if (team_colour == nullptr) colours.fail(fmt::format("lacks the team colour {}; add it", name(team)));
        for (std::size_t number = 0; number < numbers.size(); ++number) {
            const std::vector<Value>& names = numbers[number].as_list();
            if (names.size() != places.size()) {
                numbers[number].fail(fmt::format("has {} colours; give one for each of the {} number_patches",
                                                 names.size(), places.size()));
            }
            vision::TopDesign design{{team, static_cast<int>(number)},
                                     size,
                                     read_colour(colour_named_by(file["background"], colours)),
                                     {read_patch(file["team_patch"], *team_colour, size)}};
            for (std::size_t i = 0; i < places.size(); ++i) {
                design.patches.push_back(read_patch(places[i], colour_named_by(names[i], colours), size));
            }
            designs.push_back(std::move(design));
        }
    }
    return designs;
}

}  // namespace mirobridge::config
