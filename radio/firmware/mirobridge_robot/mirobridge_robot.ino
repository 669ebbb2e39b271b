// A two-wheeled robot on an ATmega328P at 16 MHz (Uno, Nano, Pro Mini), with an H-bridge and a transparent serial
// radio. The wiring table is in docs/how-to/firmware.md.
#include <Arduino.h>
#include <avr/wdt.h>
#include <util/atomic.h>

#include "robot.h"
#include "settings.h"

namespace {

struct Motor {
    uint8_t forward_pin;
    uint8_t backward_pin;
    uint8_t pwm_pin;
    uint8_t pwm_enable;  // its bit in TCCR1A
    volatile uint16_t& compare;
    int16_t duty;
};

Motor left_motor{7, 8, 9, _BV(COM1A1), OCR1A, 0};
Motor right_motor{11, 12, 10, _BV(COM1B1), OCR1B, 0};

constexpr uint8_t left_encoder_a = 2;
constexpr uint8_t right_encoder_a = 3;
constexpr uint8_t left_encoder_b = 4;
constexpr uint8_t right_encoder_b = 5;
constexpr uint8_t battery_pin = A0;
constexpr uint8_t address_pins[] = {A1, A2, A3, A4};  // worth 1, 2, 4 and 8 when grounded
constexpr uint8_t yellow_pin = A5;
constexpr uint16_t pwm_period = 1024;  // ticks, which makes 15.6 kHz

MbRobot robot;
volatile int16_t left_counts;
volatile int16_t right_counts;
uint32_t tended_at_ms;

void stop(Motor& motor) {
    // Fast PWM still pulses at a compare value of 0, so the timer lets go of the pin.
    TCCR1A &= ~motor.pwm_enable;
    digitalWrite(motor.pwm_pin, LOW);
    // Both high is the brake of a TB6612FNG.
    digitalWrite(motor.forward_pin, HIGH);
    digitalWrite(motor.backward_pin, HIGH);
}

void drive(Motor& motor, int16_t duty) {
    if (duty == motor.duty) return;
    motor.duty = duty;
    if (duty == 0) return stop(motor);
    // The pin is high for one tick more than the compare value. Full speed is one tick short of the period, since
    // simavr would show the last as always low.
    motor.compare = static_cast<uint32_t>(abs(duty)) * (pwm_period - 2) / MB_FULL_SPEED;
    digitalWrite(motor.forward_pin, duty > 0);
    digitalWrite(motor.backward_pin, duty < 0);
    TCCR1A |= motor.pwm_enable;
}

void set_up_motor(Motor& motor) {
    stop(motor);
    pinMode(motor.pwm_pin, OUTPUT);
    pinMode(motor.forward_pin, OUTPUT);
    pinMode(motor.backward_pin, OUTPUT);
}

// The encoder pins are on port D under their own numbers. Forward is A leading B, so they differ after an edge of A.
int8_t encoder_step(uint8_t a, uint8_t b) {
    const uint8_t levels = PIND;
    return bitRead(levels, a) != bitRead(levels, b) ? 1 : -1;
}

void set_up_encoders() {
    const uint8_t pins[] = {left_encoder_a, right_encoder_a, left_encoder_b, right_encoder_b};
    for (const uint8_t pin : pins) pinMode(pin, INPUT_PULLUP);
    attachInterrupt(
        digitalPinToInterrupt(left_encoder_a), [] { left_counts += encoder_step(left_encoder_a, left_encoder_b); },
        CHANGE);
    attachInterrupt(
        digitalPinToInterrupt(right_encoder_a), [] { right_counts += encoder_step(right_encoder_a, right_encoder_b); },
        CHANGE);
    robot.full_speed_counts = FULL_SPEED_COUNTS;
    robot.gains = {PROPORTIONAL_PERCENT, INTEGRAL_PER_SECOND, MOST_CORRECTION};
}

void read_encoders(uint16_t elapsed_ms) {
    int16_t left = 0;
    int16_t right = 0;
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
        left = left_counts;
        right = right_counts;
        left_counts = right_counts = 0;
    }
    mb_robot_count(&robot, left, right, elapsed_ms);
}

void read_jumpers() {
    robot.identity = {0, digitalRead(yellow_pin) == LOW};
    for (uint8_t bit = 0; bit < sizeof address_pins; ++bit) {
        if (digitalRead(address_pins[bit]) == LOW) robot.identity.address |= _BV(bit);
    }
}

void report() {
    // Waiting for room would hold up the motors.
    if (Serial.availableForWrite() < MB_REPORT_SIZE) return;
    uint8_t wire[MB_REPORT_SIZE];
    mb_robot_report(&robot, static_cast<uint32_t>(analogRead(battery_pin)) * BATTERY_FULL_SCALE_MV / 1024, wire);
    Serial.write(wire, sizeof wire);
}

}  // namespace

void setup() {
    // If this program ever hangs, the chip resets, and its pins let go of the motors.
    wdt_enable(WDTO_120MS);
    set_up_motor(left_motor);
    set_up_motor(right_motor);
    TCCR1B = 0;
    TCCR1A = _BV(WGM11) | _BV(WGM10);  // fast PWM of 10 bits
    TCCR1B = _BV(WGM12) | _BV(CS10);

    for (const uint8_t pin : address_pins) pinMode(pin, INPUT_PULLUP);
    pinMode(yellow_pin, INPUT_PULLUP);
    pinMode(LED_BUILTIN, OUTPUT);
    if (FULL_SPEED_COUNTS > 0) set_up_encoders();
    Serial.begin(RADIO_BAUD);
    read_jumpers();
}

void loop() {
    wdt_reset();
    const uint32_t now_ms = millis();
    // One byte a round, so that a babbling radio cannot keep the timeout from being applied.
    if (Serial.available() > 0 && mb_robot_hear(&robot, Serial.read(), now_ms) && SEND_TELEMETRY) report();
    if (now_ms - tended_at_ms >= MB_CONTROL_PERIOD_MS) {
        read_encoders(now_ms - tended_at_ms);
        read_jumpers();
        digitalWrite(LED_BUILTIN, robot.linked);
        tended_at_ms = now_ms;
    }
    const MbWheels duty = mb_robot_duty(&robot, now_ms);
    drive(left_motor, duty.left);
    drive(right_motor, duty.right);
}
