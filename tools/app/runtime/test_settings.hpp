#pragma once

#include <optional>
#include <span>
#include <string>

#include "config/lab.hpp"
#include "radio/link/link_settings.hpp"

namespace mirobridge::runtime {

/// Whether a camera of the lab plays a file or a test pattern, which no command to a robot can change.
bool plays_a_recording(const config::Lab& lab);

/// Why these links may not be armed with the lab's camera settings, if they may not. A recording and the video's clock
/// are for tests, so every link then has to be one that no hardware can be behind.
std::optional<std::string> refusal_of_test_settings(const config::Lab& lab, std::span<const radio::LinkSettings> links);

}  // namespace mirobridge::runtime
