#pragma once

namespace mirobridge::radio {

/// Its process name, and its whole command line. Neither has "mirobridge" in it, as its path would, so that
/// `pkill -9 -f mirobridge` leaves it to stop the robots.
inline constexpr const char* guardian_name = "radio-guardian";

/// The whole life of the process that a Transmitter starts, with its socket as standard input. Returns the exit status.
/// Throws Error if anything else started it.
int run_guardian();

}  // namespace mirobridge::radio
