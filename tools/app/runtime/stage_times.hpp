#pragma once

#include <array>
#include <string_view>

#include "core/time.hpp"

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

}  // namespace mirobridge::runtime
