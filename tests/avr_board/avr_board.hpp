#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/control/wheels.hpp"
#include "core/time.hpp"
#include "core/world/team.hpp"

namespace mirobridge::test {

struct BoardSettings {
    int address = 0;  ///< 0 to 15, on the jumpers
    Team team = Team::blue;
    bool with_encoders = false;  ///< the build with speed control and telemetry, at 6000 counts a second for full speed
};

/// The robot sketch, as avr-gcc compiled it, on an ATmega328P in simavr with the pins of docs/how-to/firmware.md.
/// It has started up by the time that it is made, and its time passes only in `advance`.
class AvrBoard {
public:
    explicit AvrBoard(const BoardSettings& settings = {});
    ~AvrBoard();

    /// Bytes from the radio. They arrive during `advance`, at 115200 baud.
    void receive(std::span<const std::uint8_t> bytes);

    /// Runs the chip, and returns each wheel's signed duty over that time, measured at its PWM and direction pins.
    Throttle advance(Seconds duration);

    /// What the robot has sent to its radio since the last call.
    std::vector<std::uint8_t> take_sent();

    void set_battery(double volts);
    /// How fast the encoders turn from now on, in counts a second, positive forward.
    void set_encoder_rates(double left, double right);

private:
    class Chip;
    std::unique_ptr<Chip> chip_;
};

}  // namespace mirobridge::test
