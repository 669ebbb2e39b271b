#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cmath>
#include <map>
#include <sstream>

#include "config/presets.hpp"
#include "radio/format/decoder.hpp"
#include "variations.hpp"

namespace mirobridge::radio {
namespace {

/// One step of the coarsest wheel in any format here: speeds of -99 to 99.
constexpr double coarsest_step = 1.0 / 99;

/// The same cases on every run. Returns what went wrong, or nothing.
template <typename Property>
std::string counterexample(Property property) {
    rc::detail::TestParams parameters;
    parameters.seed = 2024;
    parameters.maxSuccess = 150;
    const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, parameters);
    std::ostringstream report;
    if (!result.template is<rc::detail::SuccessResult>()) rc::detail::printResultMessage(result, report);
    return report.str();
}

double any_throttle() {
    const auto anywhere = rc::gen::resize(100, rc::gen::inRange(-10'000, 10'001));
    return *rc::gen::weightedOneOf<int>({{4, anywhere}, {1, rc::gen::element(-10'000, 0, 10'000)}}) / 10'000.0;
}

/// Cycles of commands, cut into reads of any size, come back as they were sent.
void round_trip(const Format& format, const std::vector<int>& addresses) {
    Encoder encoder(format, *rc::gen::element(Team::blue, Team::yellow));
    Decoder decoder(format, addresses);
    for (int cycle = 0; cycle < 3; ++cycle) {
        std::vector<RobotCommand> commands;
        commands.reserve(addresses.size());
        for (const int address : addresses) commands.push_back({address, {any_throttle(), any_throttle()}});
        Bytes wire;
        for (const Bytes& frame : encoder.encode(commands)) append(wire, frame);

        std::map<int, Throttle> heard;
        for (ByteView rest = wire; !rest.empty();) {
            const std::size_t size = *rc::gen::inRange<std::size_t>(1, rest.size() + 1);
            for (const Heard& robot : decoder.feed(rest.first(size))) heard[robot.address] = robot.throttle;
            rest = rest.subspan(size);
        }
        for (const auto& [address, throttle] : commands) {
            RC_ASSERT(heard.contains(address));
            RC_ASSERT(std::abs(heard[address].left - throttle.left) <= coarsest_step);
            RC_ASSERT(std::abs(heard[address].right - throttle.right) <= coarsest_step);
            if (throttle == Throttle{}) RC_ASSERT(heard[address] == Throttle{});
        }
    }
    RC_ASSERT(decoder.skipped_bytes() == 0U);
}

TEST(RadioRoundTrip, EveryPresetDecodesWhatItEncodesWithinQuantisation) {
    const std::vector<std::string> presets = config::preset_names("radios");
    ASSERT_EQ(presets.size(), 8U);
    for (const std::string& preset : presets) {
        const Format format = config::load_radio_format(preset);
        const std::vector<int> addresses = tells_robots_apart(format) ? std::vector{0, 1, 4} : std::vector{2};
        EXPECT_EQ(counterexample([&] { round_trip(format, addresses); }), "") << preset;
    }
}

TEST(RadioRoundTrip, EveryVariationDecodesWhatItEncodesWithinQuantisation) {
    for (const test::Variation& variation : test::variations) {
        const Format format = test::format_from(variation.yaml);
        std::vector<int> addresses;
        for (const ValueCommand& command : variation.commands) addresses.push_back(command.address);
        EXPECT_EQ(counterexample([&] { round_trip(format, addresses); }), "") << variation.name;
    }
}

TEST(RadioRoundTrip, ADamagedFrameNeverDecodesToASpeedOutOfRange) {
    for (const test::Variation& variation : test::variations) {
        const Format format = test::format_from(variation.yaml);
        const Bytes sound = Encoder(format, Team::blue).encode_values(variation.commands).at(0);
        const auto property = [&](Bytes wire, std::uint8_t damage) {
            append(wire, sound);
            wire[wire.size() - 1 - *rc::gen::inRange<std::size_t>(0, sound.size())] = damage;
            for (const Heard& heard : Decoder(format, {0}).feed(wire, true)) {
                RC_ASSERT(std::abs(heard.throttle.left) <= 1 && std::abs(heard.throttle.right) <= 1);
            }
        };
        EXPECT_EQ(counterexample(property), "") << variation.name;
    }
}

TEST(RadioRoundTrip, TheNativeFormatIsInStepAgainAfterAnyGarbage) {
    const Format format = config::load_radio_format("mirobridge");
    const auto property = [&](const Bytes& garbage) {
        Decoder decoder(format, {7});
        decoder.feed(garbage);
        const std::vector<Heard> heard = decoder.feed(Encoder(format, Team::blue).encode({{{7, {0.5, -1}}}}).at(0));
        RC_ASSERT(heard.size() == 1U);
        RC_ASSERT(heard[0].throttle == (Throttle{0.5, -1}));
    };
    EXPECT_EQ(counterexample(property), "");
}

}  // namespace
}  // namespace mirobridge::radio
