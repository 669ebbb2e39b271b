#pragma once

namespace mirobridge::radio {

/// Asks a serial port for any rate, listed by POSIX or not, and returns the one that its driver took; 0 if it refused.
/// A driver that cannot reach a rate reports success, and takes another.
int set_baud_rate(int descriptor, int baud);

}  // namespace mirobridge::radio
