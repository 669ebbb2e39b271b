#include <gtest/gtest.h>
#include <netinet/in.h>

#include <fstream>

#include "config/lab.hpp"
#include "config/radio_format.hpp"
#include "config/top_designs.hpp"
#include "radio/format/decoder.hpp"
#include "radio/format/encoder.hpp"
#include "tests/lab/direct_lab.hpp"
#include "tests/lab/twin_process.hpp"
#include "tools/app/league/server.hpp"
#include "tools/testbed/twin/renderer.hpp"

namespace mirobridge::test {
namespace {

TEST(TwinReferee, AMatchRunsToItsEndThroughFreeBallsAndHalfTime) {
    const Scratch folder;
    std::ofstream(folder.path("short.yaml"))
        << "{half: 5, half_time: 2, dead_ball: {after: 3}, overtime: {halves: 0}, shoot_out: {kicks: 0}}\n";
    // An opponent stands where the ball belongs.
    std::ofstream(folder.path("starts.csv")) << "0,yellow 1,0,0,0\n";
    const TwinProcess twin(folder, 1, {"--starts", folder.path("starts.csv")});
    const Outcome outcome = twin.run("real", 150, {"--rules", folder.path("short.yaml"), "--strategy", "still"});
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_CONTAINS(outcome.errors, "Free ball");
    EXPECT_CONTAINS(outcome.errors, "Half time");
    EXPECT_LT(number_after(outcome.output, "after "), 100) << outcome.errors;
    EXPECT_TRUE(std::ranges::any_of(twin.truth("ball"), [](const Pose& ball) {
        return distance({std::abs(ball.position.x), std::abs(ball.position.y)}, {0.375, 0.4}) < 0.001;
    }));
}

TEST(Assistant, OnlyItCanSayPlayOnAndOnlyWhenHalfTimeIsOver) {
    league::Drops drops;
    league::Listener assistant({{127, 0, 0, 1}}, league::Reach::machine, "calls", "", drops);
    sockaddr_in address{};
    socklen_t size = sizeof address;
    ::getsockname(assistant.socket().descriptor(), reinterpret_cast<sockaddr*>(&address), &size);
    const config::Lab lab =
        config::load_lab("", {"network.assistant=127.0.0.1:" + std::to_string(ntohs(address.sin_port))});
    mirobridge::Setup setup;
    setup.rules.half = Seconds(1);
    setup.rules.half_time = Seconds(2);
    league::Server server(lab, setup, {}, {});
    DirectLab field({});
    Loop loop(setup, field, {});
    league::Endpoint referee;
    std::string heard;
    const auto play = [&](double seconds, const league::Socket* says_play_on) {
        for (const Seconds end = field.lab().time() + Seconds(seconds); field.lab().time() < end;) {
            if (says_play_on != nullptr) says_play_on->send(referee, "play on");
            loop.sense();
            for (const Input& input : server.receive_calls(loop)) loop.apply(input);
            server.take_orders(loop);
            loop.act();
            server.publish(loop);
            assistant.drain([&](std::string_view bytes, const league::Endpoint& from) {
                heard = bytes;
                referee = from;
                return true;
            });
        }
        return loop.referee().phase;
    };
    loop.rule({Ruling::Kind::start_match});
    EXPECT_EQ(play(0.5, nullptr), Phase::placing);
    EXPECT_CONTAINS(heard, "placing\nball,0.000,0.000,0.000\nblue 0,");
    loop.rule({Ruling::Kind::resume});
    loop.rule({Ruling::Kind::halt});
    EXPECT_EQ(play(0.5, &assistant.socket()), Phase::halted);
    loop.rule({Ruling::Kind::resume});
    EXPECT_EQ(play(2.5, &assistant.socket()), Phase::half_time);
    const league::Socket stranger;
    EXPECT_EQ(play(2, &stranger), Phase::half_time);
    EXPECT_EQ(heard, "half time is over\n");
    EXPECT_EQ(play(0.5, &assistant.socket()), Phase::placing);
}

TEST(TwinRadio, SpeedControlledRobotsReportTheirWheelsAndBattery) {
    const Scratch folder;
    const Process twin({"twin", folder.path(), "--robots", "speed-controlled", "--format", "mirobridge", "--udp",
                        "--robot", "0:0", "--no-opponents", "--size", "480x360", "--rate", "20"});
    ASSERT_TRUE(eventually([&] { return twin.errors().find("is running") != std::string::npos; })) << twin.errors();
    const std::string port = config::load_lab(folder.path("lab.yaml")).written.at("radio.port");
    const league::Endpoint robots{{127, 0, 0, 1}, static_cast<std::uint16_t>(number_after(port, "127.0.0.1:"))};
    league::Drops drops;
    league::Listener radio({{127, 0, 0, 1}}, league::Reach::machine, "reports", "", drops);
    const radio::Format format = config::load_radio_format("mirobridge");
    radio::Encoder encoder(format, Team::blue);
    radio::TelemetryDecoder decoder(format, {0});
    std::optional<radio::Telemetry> up_to_speed;
    ASSERT_TRUE(eventually([&] {
        const radio::RobotCommand spin{0, {0.2, -0.2}};
        const radio::Bytes frame = encoder.encode({&spin, 1}).at(0);
        radio.socket().send(robots, std::string(frame.begin(), frame.end()));
        radio.drain([&](std::string_view bytes, const league::Endpoint& /*from*/) {
            for (const radio::Telemetry& report : decoder.feed(radio::Bytes(bytes.begin(), bytes.end()), true)) {
                if (std::abs(report.wheels->left - 0.2) + std::abs(report.wheels->right + 0.2) < 0.03)
                    up_to_speed = report;
            }
            return true;
        });
        return up_to_speed.has_value();
    }));
    EXPECT_NEAR(*up_to_speed->battery, 8.2, 0.5);
    EXPECT_EQ(decoder.skipped_bytes(), 0U);
}

TEST(TwinCamera, ARollingShutterShearsWhatMovesAndALongExposureSmearsIt) {
    const twin::Figure ball{{{}, {4, 0}}};
    /// The first and last columns of a row that the ball makes brighter than the floor.
    const auto extent = [&](const twin::Optics& optics, int row) {
        twin::Renderer renderer({.centre_circle_radius = 0, .line_width = 0}, optics, 1);
        const std::vector<std::uint8_t> empty = [&] {
            const auto bytes = renderer.render({}).frame().y.data;
            return std::vector<std::uint8_t>(bytes + 640L * row, bytes + 640L * (row + 1));
        }();
        const std::uint8_t* seen = renderer.render({&ball, 1}).frame().y.data + 640L * row;
        std::vector<int> columns;
        for (int x = 0; x < 640; ++x) {
            if (seen[x] > empty[x] + 1) columns.push_back(x);
        }
        return std::pair(columns.at(0), columns.back());
    };
    const twin::Lens close{.focal = 4000};  // 2 pixels a millimetre
    const auto [first, last] = extent({.lens = close}, 240);
    const auto [smeared_first, smeared_last] = extent({.lens = close, .exposure = Seconds(0.01)}, 240);
    EXPECT_NEAR(smeared_last - smeared_first - (last - first), 2000 * 4 * 0.01, 10);

    const twin::Optics rolling{.lens = close, .readout = Seconds(0.024)};
    const auto middle = [&](int row) { return (extent(rolling, row).first + extent(rolling, row).second) / 2.0; };
    EXPECT_NEAR(middle(270) - middle(210), 2000 * 4 * 0.024 * 60 / 480, 1.5);
}

}  // namespace
}  // namespace mirobridge::test
