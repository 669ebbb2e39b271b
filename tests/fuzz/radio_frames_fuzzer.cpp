// What comes over a radio: to our decoders in every format, and to the robot's firmware. The first byte picks a format.
#include <algorithm>
#include <cmath>

#include "../radio/variations.hpp"
#include "config/presets.hpp"
#include "harness.hpp"
#include "radio/firmware/mirobridge_robot/robot.h"
#include "radio/format/decoder.hpp"

namespace mirobridge::fuzz {
namespace {

using namespace radio;

struct Dialect {
    Format format;
    std::vector<ValueCommand> commands;
};

const std::vector<Dialect>& dialects() {
    static const std::vector<Dialect> all = [] {
        std::vector<Dialect> list;
        for (const std::string& name : config::preset_names("radios"))
            list.push_back({config::load_radio_format(name), {{1, {50, -20}}}});
        for (const test::Variation& one : test::variations) list.push_back({test::format_from(one.yaml), one.commands});
        return list;
    }();
    return all;
}

const Format& native() {
    static const Format format = config::load_radio_format("mirobridge");
    return format;
}

/// With its checksum and its stuffing, which a fuzzer would never guess.
Bytes as_native_frame(ByteView body) {
    const std::uint32_t crc = checksum_of(body, {ChecksumRule::Method::crc, 16, 0xFFFF, 0x1021});
    Bytes frame(body.begin(), body.end());
    append(frame, Bytes{static_cast<std::uint8_t>(crc >> 8), static_cast<std::uint8_t>(crc)});
    return escape(frame, native().escaping);
}

bool is_a_throttle(Throttle throttle) {
    return std::abs(throttle.left) <= 1 && std::abs(throttle.right) <= 1;
}

void try_commands(const Format& format, ByteView wire) {
    const std::vector<Heard> at_once = Decoder(format, {1}).feed(wire, true);
    for (const Heard& heard : at_once)
        require(is_a_throttle(heard.throttle) && heard.address >= 0, "a command is within range");

    Decoder decoder(format, {1});
    const std::size_t cut = wire.empty() ? 0 : wire.back() % wire.size();
    std::vector<Heard> in_two = decoder.feed(wire.first(cut));
    for (const Heard& heard : decoder.feed(wire.subspan(cut), true)) in_two.push_back(heard);
    const auto same = [](const Heard& a, const Heard& b) { return a.address == b.address && a.values == b.values; };
    require(std::ranges::equal(at_once, in_two, same), "where a read ends makes no difference");
}

void try_reports(const Format& format, ByteView wire) {
    for (const Telemetry& report : TelemetryDecoder(format, {1}).feed(wire, true)) {
        require(is_a_throttle(report.wheels.value_or(Throttle{})) && std::isfinite(report.battery.value_or(0)),
                "a report is within range");
    }
    for (const Readings& readings : SensorAnswers().feed(wire))
        require(*readings.range >= 0 && *readings.range < 10, "a range finder sees less than 10 m");
}

/// Returns the last speeds that blue 1 was given.
MbWheels try_firmware(ByteView wire) {
    MbRobot robot{.identity = {1, false}, .full_speed_counts = 6000, .gains = {50, 4, 300}};
    std::uint32_t now = UINT32_MAX - 20;
    for (const std::uint8_t byte : wire) {
        mb_robot_hear(&robot, byte, now);
        const auto counts = static_cast<std::int16_t>(byte * 257);
        mb_robot_count(&robot, counts, static_cast<std::int16_t>(~counts), byte % 16);
        const MbWheels duty = mb_robot_duty(&robot, now);
        require(std::abs(duty.left) <= MB_FULL_SPEED && std::abs(duty.right) <= MB_FULL_SPEED, "a duty is in range");
    }
    Bytes report(MB_REPORT_SIZE);
    mb_robot_report(&robot, 7400, report.data());
    require(TelemetryDecoder(native(), {1}).feed(report).size() == 1, "we can read the firmware's report");
    const MbWheels target = robot.target;
    const MbWheels late = mb_robot_duty(&robot, now + MB_TIMEOUT_MS);
    require(late.left == 0 && late.right == 0, "a robot stops after its timeout");
    return target;
}

void try_both_ends(ByteView frame) {
    const MbWheels target = try_firmware(frame);
    for (const Heard& heard : Decoder(native(), {1}).feed(frame, true)) {
        if (heard.team != Team::blue || heard.address != 1) continue;
        return require(heard.values[0] == target.left && heard.values[1] == target.right,
                       "the firmware and our decoder read the same speeds");
    }
}

}  // namespace

std::vector<std::string> seeds() {
    using namespace std::string_literals;
    std::vector<std::string> all{"\xff\x02\x07\x01\x3e\x8c\x18\x02\x00\x00\x00"s,
                                 "\xff\x80\x01\x1c\xe8\x10\x0f\x00\x03"s,
                                 "\x00\xff\x55\x11\x02\x00\x00\x40\x40\r\n\xff\x55\x01\x02\x00\x00\x20\x41\r\n"s};
    for (std::size_t i = 0; i < dialects().size(); ++i) {
        std::string& seed = all.emplace_back(1, static_cast<char>(i));
        for (const Bytes& frame : Encoder(dialects()[i].format, Team::blue).encode_values(dialects()[i].commands))
            seed.append(frame.begin(), frame.end());
    }
    return all;
}

void try_input(std::string_view input) {
    // Beyond that a decoder stops waiting for a frame's end, and where a read ends may matter.
    if (input.empty() || input.size() > 2000) return;
    const auto choice = static_cast<std::uint8_t>(input.front());
    Bytes wire(input.begin() + 1, input.end());
    const bool is_sealed = choice >= dialects().size();
    const Format& format = is_sealed ? native() : dialects()[choice].format;
    if (is_sealed) wire = as_native_frame(wire);
    try_commands(format, wire);
    try_reports(format, wire);
    if (is_sealed) try_both_ends(wire);
    if (!is_sealed && format.name == native().name) try_firmware(wire);
}

}  // namespace mirobridge::fuzz
