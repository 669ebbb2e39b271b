#pragma once

#include <cstdint>
#include <string_view>

#include "tools/app/recording/event.hpp"
#include "tools/app/runtime/cycle.hpp"
#include "tools/app/runtime/snapshot.hpp"

// From the bytes of recording.proto's messages to values that the loop and the console can trust: robots exist, and
// places are numbers. Each throws `mcap::Damage` otherwise.
namespace mirobridge::recording {

/// Starts `cycle` anew, and returns its number.
std::int64_t decode_inputs(std::string_view bytes, runtime::Cycle& cycle);
Observation decode_observation(std::string_view bytes);
std::vector<Command> decode_commands(std::string_view bytes);
World decode_world(std::string_view bytes);
/// All of a snapshot but its world, its team, its delay and the time since the restart.
runtime::Snapshot decode_status(std::string_view bytes);
/// Without its time.
Event decode_event(std::string_view bytes);

}  // namespace mirobridge::recording
