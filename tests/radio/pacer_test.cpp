#include "radio/link/pacer.hpp"

#include <gtest/gtest.h>

#include <map>

#include "radio/link/stop_schedule.hpp"
#include "radio/link/watchdog.hpp"

namespace mirobridge::radio {
namespace {

using namespace std::chrono_literals;

/// Three robots of 8 bytes each at 4800 baud: 20 cycles a second at most.
class SlowWire : public testing::Test {
protected:
    void offer(Throttle throttle) { pacer.offer({{{0, throttle}, {1, throttle}, {2, throttle}}}, now); }

    void pass(int milliseconds) {
        for (int i = 0; i < milliseconds; ++i, now += 1ms) {
            for (auto turn = pacer.take(now); !turn.empty(); turn = pacer.take(now)) {
                pacer.occupy(8, now);
                written.push_back(turn.at(0));
            }
        }
    }

    void play(int cycles, int milliseconds_each) {
        for (int cycle = 1; cycle <= cycles; ++cycle) {
            offer({cycle / 1000.0, 1});
            pass(milliseconds_each);
        }
    }

    Pacer pacer{std::vector{0, 1, 2}, Seconds(10.0 / 4800), false};
    Seconds now{100};
    std::vector<RobotCommand> written;
};

TEST_F(SlowWire, RobotsShareTheBaudRateFairly) {
    play(250, 16);
    std::map<int, int> turns;
    for (const RobotCommand& command : written) ++turns[command.address];
    for (const int address : {0, 1, 2}) EXPECT_NEAR(turns[address], 4 * 20, 1) << address;
}

TEST_F(SlowWire, OnlyTheNewestCommandWaits) {
    play(100, 16);
    written.clear();
    pass(1000);
    EXPECT_LE(written.size(), 3U);
    ASSERT_FALSE(written.empty());
    for (const RobotCommand& command : written) EXPECT_EQ(command.throttle.left, 0.1);
}

TEST_F(SlowWire, AStopGoesBeforeEveryWaitingCommand) {
    play(100, 16);
    const int last_served = written.back().address;
    std::vector<RobotCommand> commands{{0, {1, 1}}, {1, {1, 1}}, {2, {1, 1}}};
    commands.at(static_cast<std::size_t>(last_served)).throttle = {};
    written.clear();
    pacer.offer(commands, now);
    pass(17);
    EXPECT_EQ(written.at(0).address, last_served);
    EXPECT_EQ(written.at(0).throttle, Throttle{});
}

TEST_F(SlowWire, AShortfallIsReportedOnlyWhenTheCameraIsFasterThanTheWire) {
    play(50, 55);
    EXPECT_FALSE(pacer.shortfall());
    EXPECT_EQ(written.size(), 150U);
    play(150, 20);
    ASSERT_TRUE(pacer.shortfall());
    EXPECT_NEAR(pacer.shortfall()->offered, 50, 1);
    EXPECT_NEAR(pacer.shortfall()->delivered, 20, 1);
}

TEST(Watchdog, ExpiresTwoTenthsOfASecondAfterTheLastCommandOfAnyLinkInUse) {
    Watchdog watchdog(10s);
    EXPECT_DOUBLE_EQ(watchdog.deadline().count(), 10.2);
    watchdog.feed(0, 10.1s);
    watchdog.feed(1, 10.1s);
    watchdog.feed(0, 10.25s);
    EXPECT_DOUBLE_EQ(watchdog.deadline().count(), 10.3);
}

TEST(StopSchedule, ThreeQuickStopsAreFollowedByFourASecond) {
    StopSchedule stops(0s);
    for (const double expected : {0.0, 0.03, 0.06, 0.31, 0.56}) {
        EXPECT_NEAR(stops.due().count(), expected, 1e-9);
        stops.stopped(stops.due());
    }
}

}  // namespace
}  // namespace mirobridge::radio
