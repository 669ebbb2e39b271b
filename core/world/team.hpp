#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <string>
#include <string_view>

namespace mirobridge {

enum class Team { blue, yellow };

/// The goal that a team defends. The left one is at -x.
enum class Side { left, right };

inline constexpr std::array both_teams{Team::blue, Team::yellow};

/// Robots of a team are numbered from 0 to one less than this.
inline constexpr int max_robots_per_team = 32;

constexpr Team other(Team team) {
    return team == Team::blue ? Team::yellow : Team::blue;
}

constexpr Side other(Side side) {
    return side == Side::left ? Side::right : Side::left;
}

/// The direction along x in which a team that defends `side` attacks.
constexpr double forward(Side side) {
    return side == Side::left ? 1 : -1;
}

constexpr std::string_view name(Team team) {
    return team == Team::blue ? "blue" : "yellow";
}

constexpr std::string_view name(Side side) {
    return side == Side::left ? "left" : "right";
}

/// Which robot: the colour and number of its top.
struct RobotId {
    Team team = Team::blue;
    int number = 0;

    friend constexpr auto operator<=>(RobotId, RobotId) = default;
};

/// "blue 2"
inline std::string name(RobotId id) {
    return std::string(name(id.team)) + " " + std::to_string(id.number);
}

/// One value for each team.
template <typename T>
struct PerTeam {
    T blue{};
    T yellow{};

    constexpr T& operator[](Team team) { return team == Team::blue ? blue : yellow; }
    constexpr const T& operator[](Team team) const { return team == Team::blue ? blue : yellow; }
    friend bool operator==(const PerTeam&, const PerTeam&) = default;
};

/// One value for each robot that could be on the field.
template <typename T>
class PerRobot {
public:
    T& operator[](RobotId id) { return values_[id.team].at(static_cast<std::size_t>(id.number)); }
    const T& operator[](RobotId id) const { return values_[id.team].at(static_cast<std::size_t>(id.number)); }

private:
    PerTeam<std::array<T, max_robots_per_team>> values_;
};

}  // namespace mirobridge
