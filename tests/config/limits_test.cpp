// The YAML limits of docs/reference/limits.md: what is within them loads, and what is past them is refused cheaply.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <filesystem>

#include "config/lab.hpp"
#include "config/radio_format.hpp"
#include "config/scene_file.hpp"
#include "config/yaml.hpp"
#include "core/error.hpp"
#include "radio/format/decoder.hpp"
#include "radio/format/encoder.hpp"
#include "tests/support/caps.hpp"
#include "tests/support/scratch.hpp"

namespace mirobridge::config {
namespace {

using test::error_under_caps;

/// `{0}` in the pattern counts from 0, and `{1}` from 1.
std::string repeated(int count, std::string_view pattern) {
    std::string text;
    for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i, i + 1);
    return text;
}

std::string as_yaml(const std::string& text) {
    return error_under_caps([&] { parse_yaml(text, "a.yaml"); });
}

std::string as_format(const std::string& fields) {
    return error_under_caps([&] { read_radio_format(parse_yaml("range: 100\nframe:\n" + fields, "a.yaml"), "a"); });
}

std::string as_lab(const std::string& text) {
    return error_under_caps([&] { read_lab(parse_yaml(text, "a.yaml"), Value::map()); });
}

TEST(YamlLimits, AFileOverFourMebibytesIsRefusedAndAnEndlessOneToo) {
    EXPECT_EQ(as_yaml("a: " + std::string((4 << 20) - 3, 'x')), "no error");
    EXPECT_CONTAINS(as_yaml("a: " + std::string((4 << 20) - 2, 'x')), "a.yaml: larger than 4 MiB");
    const test::Scratch scratch;
    std::filesystem::resize_file(scratch.write("lab.yaml", ""), 10'000'000'000);
    EXPECT_CONTAINS(error_under_caps([&] { load_lab(scratch.path("lab.yaml")); }), "is it the right file?");
}

TEST(YamlLimits, NestingEndsAtThirtyTwo) {
    EXPECT_EQ(as_yaml(std::string(32, '[') + std::string(32, ']')), "no error");
    for (const std::string& text :
         {std::string(33, '[') + std::string(33, ']'), std::string(190'000, '[') + std::string(190'000, ']'),
          repeated(1'000'000, "- "), "a0: &a0 []\n" + repeated(40, "a{1}: &a{1} [*a{0}]\n")})
        EXPECT_CONTAINS(as_yaml(text), "nested over 32 deep");
    EXPECT_CONTAINS(as_yaml(std::string(4'000'000, '[')), "far more than 100000 values");
}

TEST(YamlLimits, ValuesAndKeysAreCounted) {
    EXPECT_EQ(as_yaml("[" + repeated(99'999, "{0},") + "]"), "no error");
    EXPECT_CONTAINS(as_yaml("[" + repeated(100'000, "{0},") + "]"), "over 100000 values");
    EXPECT_CONTAINS(as_yaml(repeated(1'000'000, "- 1\n")), "a.yaml:100000: ");
    EXPECT_CONTAINS(as_yaml("[" + repeated(2'000'000, "1,") + "]"), "far more than 100000 values");
    EXPECT_EQ(as_yaml(repeated(1000, "key{0}: 1\n")), "no error");
    EXPECT_CONTAINS(as_yaml(repeated(90'000, "key{0}: 1\n")), "has over 1000 keys");
}

TEST(YamlLimits, AliasesWorkAndCountAsIfWrittenOut) {
    const Lab lab =
        read_lab(parse_yaml("camera: &c {size: [800, &h 600]}\nmore_cameras: [*c, {size: [*h, *h]}]", "a"), {});
    EXPECT_EQ(lab.cameras.at(1).capture.width, 800);
    EXPECT_EQ(lab.cameras.at(2).capture.width, 600);

    const std::string mebibyte(1 << 20, 'x');
    for (const std::string& text : {"a0: &a0 x\n" + repeated(20, "a{1}: &a{1} [*a{0}, *a{0}, *a{0}, *a{0}, *a{0}]\n"),
                                    "a: &a " + mebibyte + "\nb: [" + repeated(50'000, "*a, ") + "]",
                                    "? " + mebibyte + "\n: [" + repeated(50'000, "1, ") + "]"})
        EXPECT_CONTAINS(as_yaml(text), "with its aliases written out, the file has over 100000 values or 32 MiB");
}

TEST(YamlLimits, AStrayCommaIsNotAnEndlessRowOfDocuments) {
    EXPECT_CONTAINS(as_yaml(", team: blue\n"), "a.yaml:1: not valid YAML; check for a stray comma");
    EXPECT_CONTAINS(as_yaml("{team: blue},\n"), "a.yaml:1: not valid YAML; check for a stray comma");
}

TEST(LabLimits, SixteenCamerasAndThirtyTwoRobotsATeam) {
    EXPECT_EQ(as_lab("more_cameras:\n" + repeated(15, "  - source: {0}.mp4\n")), "no error");
    EXPECT_CONTAINS(as_lab("more_cameras:\n" + repeated(16, "  - source: {0}.mp4\n")),
                    "a.yaml:17: more_cameras[15] is one too many; a lab has 16 cameras at most");
    const auto robots = [](int count) {
        return "scene:\n  floor: [7, 1]\n  robots:\n" + repeated(count, "  - at: [{0}e-1, 0]\n");
    };
    EXPECT_EQ(as_lab(robots(32)), "no error");
    EXPECT_CONTAINS(as_lab(robots(33)), "a team has 32 robots at most");
}

TEST(LabLimits, ASceneWithEveryObstacleRobotAndGoalThatItMayHaveLoads) {
    const auto scene = [](int obstacles, int goals) {
        return "scene:\n  floor: [20, 20]\n  robots:\n" + repeated(32, "  - at: [{0}e-1, 0]\n") + "  obstacles:\n" +
               repeated(obstacles, "  - {{disc: [{0}e-3, 1], radius: 0.05}}\n") + "  goals:\n" +
               repeated(goals, "  - at: [{0}e-3, 2]\n");
    };
    EXPECT_EQ(as_lab(scene(2000, 1000)), "no error");
    EXPECT_CONTAINS(as_lab(scene(2001, 1000)), "a scene holds 2000 obstacles");
    EXPECT_CONTAINS(as_lab(scene(2000, 1001)), "goals have 1000 places in all");
}

TEST(FormatLimits, PlacesFieldsAndBytesAreCounted) {
    const auto frame = [](int robots, int fillers) {
        return "  - robots: [" + repeated(robots, "{0},") +
               "]\n    each: [{value: left, as: int8}, {value: right, as: int8}, " + repeated(fillers, "0,") + "]\n";
    };
    EXPECT_EQ(as_format(frame(256, 6)), "no error");
    EXPECT_CONTAINS(as_format(frame(257, 0)), "places for 256 robots at most");
    EXPECT_CONTAINS(as_format(frame(256, 7)), "has over 2048 fields");
    EXPECT_CONTAINS(as_format(frame(40'000, 40'000)), "has over 64 fields");
    EXPECT_CONTAINS(as_format("  - text: " + std::string(257, 'x')), "give at most 256 in one field");
    EXPECT_CONTAINS(as_format("  - {value: left, as: int8, avoid: [" + repeated(257, "{0},") + "]}"), "at most 256");
}

TEST(FormatLimits, AnAvoidedNumberThatIsTooLargeToStepDownFromEndsTheSearch) {
    EXPECT_EQ(
        as_format("  - {value: left, as: float64le, scale: 0x1p53, avoid: [0x64p53]}\n  - {value: right, as: int8}"),
        "no error");
}

// A stop is spelled as forward is, so each of these 64 letters can be read in two ways.
TEST(FormatLimits, ADamagedFrameThatCouldBeReadInManyWaysIsSoonGivenUp) {
    const std::string yaml =
        "range: 100\nframe:\n  - 0x7E\n  - each:\n    - {value: id}\n"
        "    - {value: left_direction, texts: {forward: F, backward: B}}\n"
        "    - {value: right_direction, texts: {forward: F, backward: B}}\n"
        "    - {value: left, part: magnitude, as: uint8}\n    - {value: right, part: magnitude, as: uint8}\n"
        "  - 0x7F\n  - {value: checksum, method: crc-8}\n";
    const radio::Format format = read_radio_format(parse_yaml(yaml, "a.yaml"), "a");
    std::vector<radio::RobotCommand> commands;
    for (int address = 0; address < 32; ++address) commands.push_back({address, {0.5, 0.5}});
    const radio::Bytes sound = radio::Encoder(format, Team::blue).encode(commands).at(0);
    radio::Bytes wire = sound;
    ++wire.back();
    radio::append(wire, sound);
    const auto count_robots = [&] { throw Error(std::to_string(radio::Decoder(format, {}).feed(wire, true).size())); };
    EXPECT_EQ(error_under_caps(count_robots), "32");
}

TEST(FormatLimits, ALengthThatOverflowsOnlyForOneTeamOrInATurnIsFoundBeforePlay) {
    for (const char* field :
         {"{value: team, texts: {blue: B, yellow: YYYYYYYY}}",
          "{value: motion, texts: {forward: F, backward: B, turn_left: LLLLLLLL, turn_right: R}}"}) {
        const std::string yaml =
            std::string("range: 100\nframe: [{constant: 0, as: uint5}, {value: length, as: uint3}, ") + field +
            ", {value: left, as: int8}, {value: right, as: int8}]";
        const radio::Format format = read_radio_format(parse_yaml(yaml, "a.yaml"), "a");
        EXPECT_CONTAINS(test::error_of([&] { radio::check_longest_frame(format, std::array{0}); }), "10 does not fit");
    }
}

}  // namespace
}  // namespace mirobridge::config
