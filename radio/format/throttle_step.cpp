#include "radio/format/throttle_step.hpp"

#include <algorithm>

#include "radio/format/decoder.hpp"
#include "radio/format/encoder.hpp"

namespace mirobridge::radio {

// Scale, rounding, tables and text all bear on it, so it is found as a robot would find it: by listening.
double throttle_step(const Format& format) {
    constexpr double finest = 0.001;
    constexpr double coarsest = 0.05;
    constexpr int addresses = 256;
    int address = 0;
    while (address < addresses && !can_address(format, address)) ++address;
    if (format.linear_angular || address == addresses) return 0;
    Encoder encoder(format, Team::blue);
    Decoder decoder(format, {address});
    for (int i = 1; i * finest < coarsest; ++i) {
        double heard = 0;
        for (const Bytes& frame : encoder.encode(std::array{RobotCommand{address, {i * finest, i * finest}}})) {
            for (const Heard& robot : decoder.feed(frame, true)) heard = std::max(heard, robot.throttle.right);
        }
        if (heard > 0) return heard > 1.5 * finest && heard < coarsest ? heard : 0;
    }
    return 0;
}

}  // namespace mirobridge::radio
