#include "radio/link/baud_rate.hpp"

// The kernel's own termios, which cannot share a file with the C library's.
#include <asm/termbits.h>
#include <sys/ioctl.h>

#include <array>
#include <utility>

namespace mirobridge::radio {
namespace {

/// The usual rates go by their names, which are all that `stty` and older programs can read.
tcflag_t code_for(int baud) {
    constexpr std::array<std::pair<int, tcflag_t>, 10> named{{{1200, B1200},
                                                              {2400, B2400},
                                                              {4800, B4800},
                                                              {9600, B9600},
                                                              {19200, B19200},
                                                              {38400, B38400},
                                                              {57600, B57600},
                                                              {115200, B115200},
                                                              {230400, B230400},
                                                              {460800, B460800}}};
    for (const auto& [rate, code] : named) {
        if (rate == baud) return code;
    }
    return BOTHER;
}

}  // namespace

int set_baud_rate(int descriptor, int baud) {
    termios2 settings{};
    if (::ioctl(descriptor, TCGETS2, &settings) != 0) return 0;
    // With no rate of its own, input follows output.
    settings.c_cflag = (settings.c_cflag & ~static_cast<tcflag_t>(CBAUD | CIBAUD)) | code_for(baud);
    settings.c_ispeed = settings.c_ospeed = static_cast<speed_t>(baud);
    if (::ioctl(descriptor, TCSETS2, &settings) != 0 || ::ioctl(descriptor, TCGETS2, &settings) != 0) return 0;
    return static_cast<int>(settings.c_ospeed);
}

}  // namespace mirobridge::radio
