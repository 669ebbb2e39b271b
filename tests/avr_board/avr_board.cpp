#include "tests/avr_board/avr_board.hpp"

#include <array>
#include <cmath>
#include <cstdlib>
#include <deque>
#include <stdexcept>
#include <string>
#include <utility>

extern "C" {
#include <avr_adc.h>
#include <avr_ioport.h>
#include <avr_uart.h>
#include <sim_avr.h>
#include <sim_hex.h>
}

namespace mirobridge::test {
namespace {

constexpr std::uint32_t clock_rate = 16'000'000;
constexpr avr_cycle_count_t byte_cycles = clock_rate * 10 / 115200;
constexpr avr_cycle_count_t encoder_cycles = clock_rate / 50'000;
constexpr double battery_divider = 3;

/// An Arduino pin: D0 to D7 are port D, D8 to D13 port B, and A0 to A5 are 14 to 19 on port C.
struct Pin {
    char port;
    int bit;

    constexpr Pin(int number)
        : port(number < 8    ? 'D'
               : number < 14 ? 'B'
                             : 'C'),
          bit(number < 8    ? number
              : number < 14 ? number - 8
                            : number - 14) {}
};

avr_irq_t* irq_of(avr_t* avr, Pin pin) {
    return avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ(pin.port), pin.bit);
}

/// Adds up the time for which an H-bridge drives its motor each way.
class Bridge {
public:
    Bridge(avr_t* avr, Pin pwm, Pin forward, Pin backward)
        : avr_(avr), pins_{irq_of(avr, pwm), irq_of(avr, forward), irq_of(avr, backward)} {
        for (avr_irq_t* pin : pins_) avr_irq_register_notify(pin, on_edge, this);
    }

    /// Cycles forward less cycles backward, since the last call.
    double take_drive() {
        catch_up();
        return std::exchange(drive_, 0);
    }

private:
    static void on_edge(avr_irq_t* pin, std::uint32_t level, void* bridge) {
        auto& self = *static_cast<Bridge*>(bridge);
        self.catch_up();
        for (std::size_t i = 0; i < self.pins_.size(); ++i) {
            if (self.pins_[i] == pin) self.levels_[i] = static_cast<int>(level & 1U);
        }
    }

    void catch_up() {
        const auto [pwm, forward, backward] = levels_;
        drive_ += pwm * (forward - backward) * static_cast<double>(avr_->cycle - std::exchange(since_, avr_->cycle));
    }

    avr_t* avr_;
    std::array<avr_irq_t*, 3> pins_;
    std::array<int, 3> levels_{};
    avr_cycle_count_t since_ = 0;
    double drive_ = 0;
};

struct Encoder {
    avr_irq_t* a;
    avr_irq_t* b;
    double rate = 0;
    double quarters = 0;  ///< of a cycle of A and B; two to a count

    void turn(double seconds) {
        quarters += 2 * rate * seconds;
        const auto phase = static_cast<std::int64_t>(std::floor(quarters)) & 3;
        avr_raise_irq(b, phase >= 2);
        avr_raise_irq(a, phase == 1 || phase == 2);
    }
};

/// simavr 1.6 overlooks a new 16-bit compare value whose low byte is the old one's. This makes it see a change.
class CompareRegister {
public:
    CompareRegister(avr_t* avr, avr_io_addr_t low_byte) {
        auto& write = avr->io[AVR_DATA_TO_IO(low_byte)].w;
        timer_write_ = std::exchange(write.c, on_write);
        timer_ = std::exchange(write.param, this);
    }

private:
    static void on_write(avr_t* avr, avr_io_addr_t address, std::uint8_t value, void* compare) {
        const auto& self = *static_cast<CompareRegister*>(compare);
        avr->data[address] = static_cast<std::uint8_t>(~value);
        self.timer_write_(avr, address, value, self.timer_);
    }

    avr_io_write_t timer_write_;
    void* timer_;
};

avr_t* chip_with(const std::string& hex_file) {
    std::uint32_t size = 0;
    std::uint32_t start = 0;
    const std::unique_ptr<std::uint8_t, decltype(&std::free)> code(read_ihex_file(hex_file.c_str(), &size, &start),
                                                                   std::free);
    if (!code) throw std::runtime_error("cannot read " + hex_file + "; build the `firmware` target");
    avr_t* avr = avr_make_mcu_by_name("atmega328p");
    avr_init(avr);
    avr->frequency = clock_rate;
    avr->vcc = avr->avcc = avr->aref = 5000;
    avr_loadcode(avr, code.get(), size, start);
    std::uint32_t no_printing_or_sleeping = 0;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_printing_or_sleeping);
    return avr;
}

}  // namespace

class AvrBoard::Chip {
public:
    explicit Chip(const BoardSettings& settings)
        : avr(chip_with(MIROBRIDGE_FIRMWARE_DIR +
                        std::string(settings.with_encoders ? "/robot_with_encoders.hex" : "/robot.hex"))) {
        const unsigned grounded =
            static_cast<unsigned>(settings.address) << 1 | (settings.team == Team::yellow ? 1U << 5 : 0);
        avr_ioport_external_t jumpers{.name = 'C', .mask = grounded & 0x3E, .value = 0};
        avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL('C'), &jumpers);
        avr_irq_register_notify(uart(UART_IRQ_OUTPUT), on_sent, this);
        avr_cycle_timer_register(avr, byte_cycles, on_byte_time, this);
        if (settings.with_encoders) avr_cycle_timer_register(avr, encoder_cycles, on_encoder_time, this);
    }
    Chip(const Chip&) = delete;
    Chip& operator=(const Chip&) = delete;
    ~Chip() {
        avr_terminate(avr);
        std::free(avr);
    }

    Throttle run(Seconds duration) {
        const avr_cycle_count_t start = avr->cycle;
        target_ += duration.count() * clock_rate;
        while (static_cast<double>(avr->cycle) < target_) {
            if (avr_run(avr) != cpu_Running) throw std::runtime_error("the firmware has crashed or halted");
        }
        const auto cycles = static_cast<double>(std::max<avr_cycle_count_t>(avr->cycle - start, 1));
        return {left_.take_drive() / cycles, right_.take_drive() / cycles};
    }

    avr_t* avr;
    std::deque<std::uint8_t> in_the_air;
    std::vector<std::uint8_t> sent;
    std::array<Encoder, 2> encoders{{{irq_of(avr, 2), irq_of(avr, 4)}, {irq_of(avr, 3), irq_of(avr, 5)}}};

private:
    avr_irq_t* uart(int line) const { return avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), line); }

    static void on_sent(avr_irq_t* /*line*/, std::uint32_t byte, void* chip) {
        static_cast<Chip*>(chip)->sent.push_back(static_cast<std::uint8_t>(byte));
    }

    static avr_cycle_count_t on_byte_time(avr_t* /*avr*/, avr_cycle_count_t when, void* chip) {
        auto& self = *static_cast<Chip*>(chip);
        if (!self.in_the_air.empty()) {
            avr_raise_irq(self.uart(UART_IRQ_INPUT), self.in_the_air.front());
            self.in_the_air.pop_front();
        }
        return when + byte_cycles;
    }

    static avr_cycle_count_t on_encoder_time(avr_t* /*avr*/, avr_cycle_count_t when, void* chip) {
        for (Encoder& encoder : static_cast<Chip*>(chip)->encoders) encoder.turn(double(encoder_cycles) / clock_rate);
        return when + encoder_cycles;
    }

    CompareRegister ocr1a_{avr, 0x88};
    CompareRegister ocr1b_{avr, 0x8A};
    Bridge left_{avr, 9, 7, 8};
    Bridge right_{avr, 10, 11, 12};
    double target_ = 0;  ///< in cycles
};

AvrBoard::AvrBoard(const BoardSettings& settings) : chip_(std::make_unique<Chip>(settings)) {
    advance(Seconds(0.005));
}

AvrBoard::~AvrBoard() = default;

void AvrBoard::receive(std::span<const std::uint8_t> bytes) {
    chip_->in_the_air.insert(chip_->in_the_air.end(), bytes.begin(), bytes.end());
}

Throttle AvrBoard::advance(Seconds duration) {
    return chip_->run(duration);
}

std::vector<std::uint8_t> AvrBoard::take_sent() {
    return std::exchange(chip_->sent, {});
}

void AvrBoard::set_battery(double volts) {
    const auto millivolts = static_cast<std::uint32_t>(std::lround(volts * 1000 / battery_divider));
    avr_raise_irq(avr_io_getirq(chip_->avr, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_ADC0), millivolts);
}

void AvrBoard::set_encoder_rates(double left, double right) {
    chip_->encoders[0].rate = left;
    chip_->encoders[1].rate = right;
}

}  // namespace mirobridge::test
