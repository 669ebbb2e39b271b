#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>

#include "radio/format/decoder.hpp"
#include "radio/link/link_settings.hpp"
#include "tests/support/scratch.hpp"
#include "variations.hpp"

namespace mirobridge::radio {
namespace {

using config::load_radio_format;
using test::format_from;

std::string hex(const std::vector<Bytes>& frames) {
    Bytes wire;
    for (const Bytes& frame : frames) append(wire, frame);
    return fmt::format("{:02x}", fmt::join(wire, " "));
}

std::string encoded(const std::string& preset, const std::vector<RobotCommand>& commands, Team team = Team::blue) {
    return hex(Encoder(load_radio_format(preset), team).encode(commands));
}

class FormatVariation : public testing::TestWithParam<test::Variation> {};

TEST_P(FormatVariation, GivesTheBytesOfItsDescription) {
    EXPECT_EQ(hex(Encoder(format_from(GetParam().yaml), Team::yellow).encode_values(GetParam().commands)),
              GetParam().hex);
}

INSTANTIATE_TEST_SUITE_P(Radio, FormatVariation, testing::ValuesIn(test::variations),
                         testing::PrintToStringParamName());

TEST(RadioFormat, ChecksumsGiveTheCheckValuesOfTheCrcCatalogue) {
    const std::vector<std::pair<std::string, std::string>> checks{
        {"crc-8, as: uint8", "f4"},
        {"crc-8-maxim, as: uint8", "a1"},
        {"crc-16-arc, as: uint16be", "bb 3d"},
        {"crc-16-modbus, as: uint16le", "37 4b"},
        {"crc-16-ccitt-false, as: uint16be", "29 b1"},
        {"crc-16-xmodem, as: uint16be", "31 c3"},
        {"crc-16-kermit, as: uint16be", "21 89"},
        {"crc-16-x25, as: uint16be", "90 6e"},
        {"crc-32, as: uint32be", "cb f4 39 26"},
        {"crc, polynomial: 0x1D, initial: 0xFF, final_xor: 0xFF", "4b"},                       // CRC-8/SAE-J1850
        {"crc, bits: 7, polynomial: 0x09", "75"},                                              // CRC-7/MMC
        {"crc, polynomial: 0x1021, initial: 0xB2AA, reflected: true, as: uint16be", "63 d0"},  // CRC-16/RIELLO
        {"fletcher-16, as: uint16be", "1e de"},
    };
    for (const auto& [method, expected] : checks) {
        const Format format = format_from(fmt::format(
            "{{range: 1, frame: [{{value: left, as: int8}}, {{value: right, as: int8}}, {{text: '123456789'}}, "
            "{{value: checksum, from: 2, method: {}}}]}}",
            method));
        EXPECT_EQ(hex(Encoder(format, Team::blue).encode_values({{0}})).substr(3 * 11), expected) << method;
    }
}

TEST(RadioFormat, AValueBeyondTheRangeIsScaledWithTheOtherWheel) {
    EXPECT_EQ(encoded("mbot", {{0, {-5, 1}}}), "ff 55 07 00 02 05 ff 00 33 00");
    EXPECT_EQ(encoded("direction-byte", {{0, {1e300, -2e299}}}), "01 ff 33");
}

TEST(RadioFormat, NanStopsThatRobotAlone) {
    EXPECT_EQ(encoded("team-int8", {{0, {NAN, 1}}, {1, {1, -1}}, {2, {1, INFINITY}}}, Team::yellow),
              "7f 00 00 7f 81 00 00 00 00 00 00 00");
}

TEST(RadioFormat, AStopIsTheFormatsOwnStop) {
    EXPECT_EQ(encoded("wheel-packets", {{1, {}}, {2, {NAN, 0}}}), "00 01 73 80 00 02 73 80");
}

TEST(RadioFormat, TurningLeftIsAPositiveAngularSpeed) {
    const Bytes frame = Encoder(load_radio_format("angle-brackets"), Team::blue).encode({{{3, {0, 1}}}}).at(0);
    EXPECT_EQ(std::string(frame.begin(), frame.end()), "<3,0.75,20>");
}

TEST(RadioFormat, ASequenceNumberStartsAgainAfterItsHighest) {
    Encoder encoder(
        format_from(
            "{range: 1, frame: [{value: sequence, modulo: 3}, {value: left, as: int4}, {value: right, as: int4}]}"),
        Team::blue);
    for (const char* expected : {"00 00", "01 00", "02 00", "00 00"})
        EXPECT_EQ(hex(encoder.encode_values({{0}})), expected);
}

TEST(RadioFormat, RobotsThatAFormatCannotReachAreNamed) {
    const auto refusal = [](const Format& format, const std::vector<int>& addresses) {
        return test::error_of([&] { addresses_by_port({Team::blue, format, addresses, "port"}); });
    };
    EXPECT_CONTAINS(refusal(load_radio_format("team-int8"), {0, 5}), "no place for robot 5");
    EXPECT_CONTAINS(refusal(load_radio_format("mbot"), {0, 1}), "cannot share a port");
    EXPECT_CONTAINS(refusal(load_radio_format("mirobridge"), {256}), "robot 256 does not fit");
    EXPECT_CONTAINS(refusal(load_radio_format("mirobridge"), {1, 1}), "given twice");
    const Format short_count = format_from(
        "{range: 1, frame: [{value: count, as: uint2}, {constant: 0, as: uint6}, "
        "{each: [{value: id}, {value: left, as: int4}, {value: right, as: int4}]}]}");
    EXPECT_CONTAINS(refusal(short_count, {0, 1, 2, 3}), "4 does not fit");
}

TEST(RadioFormat, FormatsWithNoTimeoutOrChecksumAreWarnedOf) {
    const std::vector<std::string> warnings = warnings_about(load_radio_format("team-int8"));
    ASSERT_EQ(warnings.size(), 2U);
    EXPECT_CONTAINS(warnings[0], "timeout");
    EXPECT_CONTAINS(warnings[1], "no checksum");
    EXPECT_TRUE(warnings_about(load_radio_format("mirobridge")).empty());
}

TEST(RadioFormat, TheDecoderSkipsGarbageAndDamagedFrames) {
    for (const char* preset : {"mirobridge", "xbee-text"}) {
        const Format format = load_radio_format(preset);
        Encoder encoder(format, Team::blue);
        Bytes wire{0x7E, 0x00, 0xFF, 0x13};
        append(wire, encoder.encode({{{1, {1, 1}}}}).at(0));
        wire[wire.size() - 2] ^= 1;
        append(wire, encoder.encode({{{1, {-1, 0}}}}).at(0));
        const std::vector<Heard> heard = Decoder(format, {1}).feed(wire);
        ASSERT_EQ(heard.size(), 1U) << preset;
        EXPECT_EQ(heard[0].throttle, (Throttle{-1, 0})) << preset;
    }
}

}  // namespace
}  // namespace mirobridge::radio
