#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/random.hpp"
#include "core/time.hpp"

namespace mirobridge::soak {

class Site;

/// Something that goes wrong, and what the controller owes the lab when it does.
struct InjectedFault {
    enum class Effect {
        none,     ///< play may go on
        stops,    ///< the robots stand while it lasts
        disarms,  ///< they stand until the user arms
    };

    std::string_view name;
    Effect effect = Effect::none;
    Seconds deadline{};        ///< for the stop, as docs/reference/safety.md promises it
    std::string_view message;  ///< a part of what the controller has to say of it, if anything
    Seconds shortest{0.1};
    Seconds longest{3};
    bool needs_wall_clock = false;  ///< in lockstep it would only hold time still
    bool alone = false;             ///< it begins only while no other fault lasts
    std::optional<int> robot;       ///< the only one that has to stop
    void (*begin)(Site&, Random&) = nullptr;
    void (*end)(Site&) = [](Site& /*site*/) {};
};

std::span<const InjectedFault> all_faults();

}  // namespace mirobridge::soak
