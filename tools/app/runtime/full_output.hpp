#pragma once

namespace mirobridge::runtime {

/// For a program that has been told to end. From now on, standard output and standard error are looked at once a
/// second, and one that is full is replaced by /dev/null. That frees every thread that waits to write to it.
/// It may be called from a signal handler, and takes over SIGALRM.
void stop_waiting_for_full_output();

}  // namespace mirobridge::runtime
