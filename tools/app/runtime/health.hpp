#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "core/time.hpp"
#include "core/world/team.hpp"

namespace mirobridge::runtime {

/// The parts of a cycle, in order. The first two are zero in the simulator.
enum class Stage {
    camera,  ///< from the picture's own time to its being picked up
    vision,  ///< detection
    tracking,
    deciding,   ///< requests, strategies, safety and the motor map, until the guardian has the commands
    reporting,  ///< after the commands have left: the referee, clients, and copies for the console and the recording
};

inline constexpr std::array stages{Stage::camera, Stage::vision, Stage::tracking, Stage::deciding, Stage::reporting};

constexpr std::string_view name(Stage stage) {
    constexpr std::array names{"camera", "vision", "tracking", "deciding", "reporting"};
    return names.at(static_cast<std::size_t>(stage));
}

/// A time on the wall clock for each stage.
struct StageTimes {
    std::array<Seconds, stages.size()> times{};

    Seconds& operator[](Stage stage) { return times.at(static_cast<std::size_t>(stage)); }
    Seconds operator[](Stage stage) const { return times.at(static_cast<std::size_t>(stage)); }
};

/// One team's radio.
struct LinkHealth {
    Team team = Team::blue;
    double bytes_a_second = 0;
    std::optional<double> load;  ///< the share of its baud rate in use; none over UDP
    double superseded = 0;       ///< the share of commands that a newer one replaced before there was room for them
    std::optional<double> loss;  ///< the share of frames that the robots say they missed; none without such telemetry
};

/// Figures over the last whole second, renewed once a second. All are zero before the first.
struct Health {
    double frames_a_second = 0;  ///< from the camera, which is watched from the simulator too
    double steps_a_second = 0;   ///< cycles of the loop
    StageTimes mean;
    StageTimes worst;
    StageTimes latest;              ///< of the cycle before this one alone
    Seconds delay{};                ///< from a command to the picture that shows it, as calibrated or assumed
    std::vector<LinkHealth> links;  ///< empty without hardware
};

}  // namespace mirobridge::runtime
