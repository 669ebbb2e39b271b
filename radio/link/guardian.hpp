#pragma once

namespace mirobridge::radio {

/// The whole life of the process that a Transmitter starts, with its socket as standard input. Returns the exit status.
/// Throws Error if anything else started it.
int run_guardian();

}  // namespace mirobridge::radio
