#pragma once

#include "core/referee/referee_state.hpp"

// The words in which the referee tells its news.
namespace mirobridge {

std::string capitalised(std::string_view view);
/// Where the ball has to go. Left and upper are as in the camera's picture.
std::string place_in_words(const Call& call);
std::string score_in_words(const RefereeState& state);

}  // namespace mirobridge
