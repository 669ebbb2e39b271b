#include "tools/testbed/twin/starts.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <sstream>

#include "config/files.hpp"
#include "core/error.hpp"

namespace mirobridge::twin {
namespace {

/// Spaces, quotes, capitals and a byte order mark say nothing here.
std::string bare(std::string line) {
    std::erase_if(line, [](unsigned char letter) { return letter <= ' ' || letter > '~' || letter == '"'; });
    for (char& letter : line) letter = static_cast<char>(std::tolower(letter));
    return line;
}

}  // namespace

std::optional<Placing> parse_placing(std::string line) {
    line = bare(std::move(line));
    double time = 0;
    double heading = 0;
    Vec2 place;
    std::array<char, 16> what{};
    char more = 0;
    if (std::sscanf(line.c_str(), "%lf,%15[^,],%lf,%lf,%lf%c", &time, what.data(), &place.x, &place.y, &heading,
                    &more) != 5 ||
        !std::isfinite(time + place.x + place.y + heading)) {
        return std::nullopt;
    }
    Placing placing{Seconds(time), {}, {place, Angle::from_radians(heading)}};
    for (const Team team : both_teams) {
        for (RobotId id{team, 0}; id.number < max_robots_per_team; ++id.number) {
            if (what.data() == std::string(name(team)) + std::to_string(id.number)) placing.robot = id;
        }
    }
    return placing.robot || what.data() == std::string("ball") ? std::optional(placing) : std::nullopt;
}

std::deque<Placing> load_starts(const std::string& path) {
    std::deque<Placing> starts;
    std::istringstream file(config::read_file(path));
    int number = 0;
    for (std::string line; std::getline(file, line);) {
        ++number;
        line = bare(line);
        if (line.empty() || line.starts_with("time,")) continue;
        const std::optional<Placing> placing = parse_placing(line);
        if (!placing)
            throw Error(
                fmt::format("{}:{}: give time,what,x,y,heading, such as 2.5,blue 2,0.1,-0.3,1.57", path, number));
        starts.push_back(*placing);
    }
    std::ranges::stable_sort(starts, {}, &Placing::time);
    return starts;
}

}  // namespace mirobridge::twin
