#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "tools/app/runtime/cycle.hpp"

// From our values to the bytes of recording.proto's messages. What a replay needs is kept exactly.
namespace mirobridge::recording {

/// `began` is the wall time at which the run did.
std::string encode_inputs(const runtime::Cycle& cycle, std::int64_t number, Seconds began);
std::string encode(const Observation& observation);
std::string encode(const std::vector<Command>& commands);
std::string encode(const radio::Written& written, Seconds began);
std::string encode_note(std::string_view kind, std::string_view text);

}  // namespace mirobridge::recording
