#pragma once

#include "tools/sdk/gym/environment.hpp"

namespace mirobridge::gym {

/// Steps `fields` environments for the Python package at the other end of `socket`, until that closes.
/// What `make_task` or a step throws is sent there.
void serve(int socket, int fields, const std::function<EpisodeSettings()>& make_task);

}  // namespace mirobridge::gym
