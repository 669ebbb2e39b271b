#pragma once

#include <optional>

#include "core/loop/loop.hpp"
#include "sim/mixed_arena.hpp"
#include "sim/shadow.hpp"
#include "sim/sim_arena.hpp"
#include "tools/app/league/fira_arena.hpp"
#include "tools/app/runtime/mode.hpp"
#include "tools/app/runtime/real_arena.hpp"

namespace mirobridge::runtime {

/// The arenas of one session. Those that need hardware are there once it has been opened.
class Arenas {
public:
    /// `lab` and `roster` have to outlive it. Throws an `Error` if the lab's simulator is FIRASim, and that is silent.
    Arenas(const config::Lab& lab, const Roster& roster, std::uint64_t seed);

    /// Throws an `Error` that names what is missing, busy or not calibrated.
    void open_hardware(bool wait_for_radio, std::vector<Notice>& notices);

    Arena& operator[](Mode mode);
    /// Null until the hardware is open.
    RealArena* real() { return real_ ? &*real_ : nullptr; }
    sim::Shadow* shadow() { return shadow_ ? &*shadow_ : nullptr; }
    /// Null if FIRASim is in its place.
    const sim::SimArena* our_simulator() const { return firasim_ ? nullptr : &sim_; }
    /// Why the arena of `mode` brings no more pictures, if it does not.
    std::optional<std::string> failure(Mode mode) const;

private:
    const config::Lab* lab_;
    const Roster* roster_;
    std::uint64_t seed_;
    sim::SimArena sim_;
    std::optional<league::FiraArena> firasim_;
    std::optional<RealArena> real_;
    std::optional<sim::MixedArena> mixed_;
    std::optional<sim::Shadow> shadow_;
};

}  // namespace mirobridge::runtime
