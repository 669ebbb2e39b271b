#include "clicks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <sstream>

#include "core/error.hpp"

namespace mirobridge::cli {
namespace {

/// Whether the next character, spaces aside, is `wanted`.
bool skip(std::istream& text, char wanted) {
    char next = 0;
    return text >> next && next == wanted;
}

bool is_used_up(std::istream& text) {
    char next = 0;
    return text && !(text >> next);
}

}  // namespace

vision::Pixel parse_pixel(std::string_view flag, const std::string& text) {
    std::istringstream words(text);
    vision::Pixel pixel;
    if (words >> pixel.x && skip(words, ',') && words >> pixel.y && is_used_up(words)) return pixel;
    throw UsageError(fmt::format("{} {}: give X,Y in pixels, such as 320,240", flag, text));
}

vision::RobotClick parse_robot(const std::string& text) {
    std::istringstream words(text);
    std::string team;
    std::getline(words >> std::ws, team, ':');
    std::ranges::transform(team, team.begin(), [](unsigned char letter) { return std::tolower(letter); });
    vision::RobotClick click;
    double degrees = 0;
    if (!(words >> click.id.number && skip(words, '@') && words >> click.pixel.x && skip(words, ',') &&
          words >> click.pixel.y && skip(words, ',') && words >> degrees && is_used_up(words))) {
        throw UsageError(fmt::format("--robot {}: give TEAM:ID@X,Y,DEGREES, such as blue:0@250,211,-15", text));
    }
    if (team != name(Team::blue) && team != name(Team::yellow)) {
        throw UsageError(fmt::format("--robot {}: the team has to be blue or yellow", text));
    }
    if (click.id.number < 0 || click.id.number >= max_robots_per_team) {
        throw UsageError(fmt::format("--robot {}: the id has to be from 0 to {}", text, max_robots_per_team - 1));
    }
    click.id.team = team == name(Team::blue) ? Team::blue : Team::yellow;
    click.front = Angle::from_degrees(degrees);
    return click;
}

}  // namespace mirobridge::cli
