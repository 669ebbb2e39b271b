#include <gtest/gtest.h>

#include <random>

#include "config/radio_format.hpp"
#include "radio/firmware/mirobridge_robot/robot.h"
#include "radio/format/decoder.hpp"
#include "radio/format/encoder.hpp"
#include "tests/avr_board/avr_board.hpp"

namespace mirobridge::radio {
namespace {

using test::AvrBoard;
using namespace std::chrono_literals;

constexpr double duty_tolerance = 0.01;

class Firmware : public testing::Test {
protected:
    Bytes frame(const std::vector<RobotCommand>& commands) { return encoder.encode(commands).at(0); }

    /// The duty once `bytes` have arrived.
    static Throttle duty_after(AvrBoard& board, const Bytes& bytes) {
        board.receive(bytes);
        board.advance(2ms + 100us * bytes.size());
        return board.advance(5ms);
    }

    /// Commands robot 0 at 50 Hz, with motors that reach `strength` of full speed at full duty. Returns their speeds.
    Throttle drive_motors(AvrBoard& board, Throttle command, double strength, int cycles) {
        Throttle speed;
        for (int millisecond = 0; millisecond < 20 * cycles; ++millisecond) {
            if (millisecond % 20 == 0) board.receive(frame({{0, command}}));
            const Throttle duty = board.advance(1ms);
            speed.left += (strength * duty.left - speed.left) / 60;
            speed.right += (strength * duty.right - speed.right) / 60;
            board.set_encoder_rates(6000 * speed.left, 6000 * speed.right);
        }
        return speed;
    }

    Format format = config::load_radio_format("mirobridge");
    Encoder encoder{format, Team::blue};
};

TEST_F(Firmware, NothingMovesBeforeTheFirstCommand) {
    EXPECT_EQ(AvrBoard().advance(300ms), Throttle{});
}

TEST_F(Firmware, RadioBytesBecomePwmAndDirection) {
    AvrBoard board;
    for (const Throttle wanted : {Throttle{0.5, -0.25},
                                  {0.25, -0.75},
                                  {-1, 1},
                                  {0.998, 0.001},
                                  {0.995, -0.999},
                                  {0.03, 0},
                                  {0.9, -0.9},
                                  {-0.4, -0.7}}) {
        const Throttle duty = duty_after(board, frame({{0, wanted}}));
        EXPECT_NEAR(duty.left, wanted.left, duty_tolerance);
        EXPECT_NEAR(duty.right, wanted.right, duty_tolerance);
    }
    EXPECT_EQ(duty_after(board, frame({{0, {}}})), Throttle{});
}

TEST_F(Firmware, JumpersChooseTheAddressAndTheTeam) {
    AvrBoard board({.address = 11, .team = Team::yellow});
    std::vector<RobotCommand> commands;
    for (int address = 0; address < 32; ++address) commands.push_back({address, {address / 40.0, 0}});
    EXPECT_EQ(duty_after(board, frame(commands)), Throttle{});
    EXPECT_NEAR(duty_after(board, Encoder(format, Team::yellow).encode(commands).at(0)).left, 11 / 40.0,
                duty_tolerance);
}

TEST_F(Firmware, WheelsStop200MillisecondsAfterTheLastFrame) {
    AvrBoard board;
    board.receive(frame({{0, {0.5, 0.5}}}));
    board.advance(194ms);
    EXPECT_NEAR(board.advance(4ms).left, 0.5, duty_tolerance);
    board.advance(5ms);
    EXPECT_EQ(board.advance(100ms), Throttle{});
}

TEST_F(Firmware, ARadioThatRepeatsOneFrameDoesNotKeepTheRobotGoing) {
    AvrBoard board;
    const Bytes stuck = frame({{0, {0.5, 0.5}}});
    EXPECT_GT(duty_after(board, stuck).left, 0.4);
    for (int repeat = 0; repeat < 25; ++repeat) duty_after(board, stuck);
    EXPECT_EQ(duty_after(board, stuck), Throttle{});
}

TEST_F(Firmware, NoiseNeitherHoldsOffTheTimeoutNorHidesTheNextFrame) {
    AvrBoard board;
    EXPECT_GT(duty_after(board, frame({{0, {0.5, 0.5}}})).left, 0.4);
    std::mt19937 random(1);
    Bytes noise(2400);
    for (std::uint8_t& byte : noise) byte = static_cast<std::uint8_t>(random());
    board.receive(noise);
    board.advance(198ms);
    EXPECT_EQ(board.advance(30ms), Throttle{});
    EXPECT_NEAR(duty_after(board, frame({{0, {-0.3, 0}}})).left, -0.3, duty_tolerance);
}

TEST_F(Firmware, EncodersHoldTheSpeedOfWeakMotors) {
    AvrBoard board({.with_encoders = true});
    const Throttle speed = drive_motors(board, {0.5, -0.3}, 0.7, 50);
    EXPECT_NEAR(speed.left, 0.5, 0.02);
    EXPECT_NEAR(speed.right, -0.3, 0.02);
    EXPECT_EQ(duty_after(board, frame({{0, {}}})), Throttle{});
}

TEST_F(Firmware, AReversedEncoderAddsNoMoreThanFortyPercentDuty) {
    AvrBoard board({.with_encoders = true});
    drive_motors(board, {0.1, 0.1}, -1, 25);
    EXPECT_NEAR(board.advance(5ms).left, 0.5, duty_tolerance);
}

TEST_F(Firmware, TelemetryReportsBatteryWheelsAndLostFrames) {
    AvrBoard board({.address = 3, .with_encoders = true});
    board.set_battery(7.4);
    board.set_encoder_rates(3000, -1500);
    for (int sequence = 0; sequence < 32; ++sequence) {
        const Bytes bytes = frame({{3, {0.5, -0.25}}});
        if (sequence != 7 && sequence != 8) board.receive(bytes);
        board.advance(10ms);
    }
    const std::vector<Telemetry> reports = TelemetryDecoder(format, {3}).feed(board.take_sent());
    ASSERT_EQ(reports.size(), 2U);
    EXPECT_EQ(reports[1].address, 3);
    EXPECT_EQ(reports[1].team, Team::blue);
    EXPECT_NEAR(reports[1].battery.value(), 7.4, 0.03);
    EXPECT_NEAR(reports[1].wheels.value().left, 0.5, 0.04);
    EXPECT_NEAR(reports[1].wheels.value().right, -0.25, 0.04);
    EXPECT_EQ(reports[1].lost_frames, 2U);
}

MbWheels hear(MbRobot& robot, const Bytes& bytes, std::uint32_t now_ms) {
    for (const std::uint8_t byte : bytes) mb_robot_hear(&robot, byte, now_ms);
    return mb_robot_duty(&robot, now_ms);
}

TEST_F(Firmware, NoFrameWithOneBitFlippedMovesTheRobot) {
    const Bytes sound = frame({{0, {0.5, 0.5}}, {1, {-1, 0}}});
    for (std::size_t bit = 0; bit < 8 * sound.size(); ++bit) {
        Bytes damaged = sound;
        damaged[bit / 8] ^= static_cast<std::uint8_t>(1U << bit % 8);
        MbRobot robot{};
        EXPECT_EQ(hear(robot, damaged, 0).left, 0) << "bit " << bit;
        EXPECT_EQ(hear(robot, frame({{0, {0.25, 0}}}), 0).left, 250) << "bit " << bit;
    }
}

TEST_F(Firmware, TheTimeoutSurvivesTheClockWrappingAround) {
    MbRobot robot{};
    hear(robot, frame({{0, {1, 1}}}), UINT32_MAX - 99);
    EXPECT_EQ(mb_robot_duty(&robot, 99).left, 1000);
    EXPECT_EQ(mb_robot_duty(&robot, 100).left, 0);
}

}  // namespace
}  // namespace mirobridge::radio
