#include "core/fit/episodes.hpp"

#include <gtest/gtest.h>

#include "core/fit/incidents.hpp"

namespace mirobridge {
namespace {

constexpr RobotId lone{Team::blue, 1};

/// A log of 60 pictures a second. `fill` makes each picture, and returns the lone robot's wheel speed.
PlayLog log_of(double seconds, const std::function<double(double time, Observation&)>& fill) {
    PlayLog log;
    for (int frame = 0; frame < seconds * 60; ++frame) {
        Observation seen{Seconds(100 + frame / 60.0)};
        const double speed = fill(frame / 60.0, seen);
        log.add(seen, std::array{Command{lone, {speed, speed}, {speed, speed}}});
    }
    return log;
}

TEST(Episodes, ABallInTheHandOrAtRestTeachesNothing) {
    const PlayLog log = log_of(10, [](double time, Observation& seen) {
        seen.ball = time < 5 ? Angle::from_radians(3 * time).direction() * 0.3 : Vec2{0.1, 0.1};
        return 0;
    });
    EXPECT_TRUE(find_episodes(log, {}).empty());
}

TEST(Episodes, ARollEndsWhereSomeonePicksTheBallUpOrARobotThatIsNotDrivenComesNear) {
    for (const bool by_hand : {true, false}) {
        const PlayLog log = log_of(3, [&](double time, Observation& seen) {
            seen.ball = Vec2{-0.5 + 0.4 * time - 0.05 * time * time, by_hand && time > 1 ? 0.02 : 0};
            if (!by_hand) seen.robots.push_back({{Team::yellow, 0}, {{-0.08, 0}}});
            return 0;
        });
        const std::vector<Episode> episodes = find_episodes(log, {});
        ASSERT_FALSE(episodes.empty());
        EXPECT_EQ(episodes.front().kind, Episode::Kind::rolling);
        EXPECT_NEAR(log.frames()[episodes.front().last].time.count(), 1, 0.04);
    }
}

TEST(Episodes, NoneSpansAnInterruption) {
    PlayLog log;
    for (int frame = 0; frame < 120; ++frame) {
        if (frame % 30 == 0) log.interrupt();
        log.add({Seconds(frame / 60.0), Vec2{-0.5 + frame / 200.0, 0}}, {});
    }
    const std::vector<Episode> episodes = find_episodes(log, {});
    ASSERT_FALSE(episodes.empty());
    for (const Episode& episode : episodes) EXPECT_EQ(*episode.free_since / 30, episode.last / 30);
    EXPECT_NEAR(log.duration().count(), 116 / 60.0, 1e-9);
}

TEST(Incidents, AStallAndALostRobotAreListedWithTheTimesOfTheRun) {
    const PlayLog log = log_of(8, [](double time, Observation& seen) {
        // It drives, is held from 1 s to 3 s, is told to stand, and is not seen from 6 s to 6.5 s.
        if (time < 6 || time > 6.5) seen.robots.push_back({lone, {{0.3 * std::min(time, 1.0), 0}}});
        if (time < 0.1) seen.robots.push_back({{Team::yellow, 11}, {{0, 0.4}}});
        return time < 3 ? 0.3 : 0;
    });
    const std::vector<Incident> stalls = find_stalls(log, {});
    ASSERT_EQ(stalls.size(), 1U);
    EXPECT_NEAR(stalls[0].start.count(), 101, 0.04);
    EXPECT_NEAR(stalls[0].duration.count(), 2, 0.05);
    const std::vector<Incident> lost = find_lost_sightings(log);
    ASSERT_EQ(lost.size(), 1U);
    EXPECT_EQ(lost[0].robot, lone);
    EXPECT_NEAR(lost[0].start.count(), 106, 0.02);
}

}  // namespace
}  // namespace mirobridge
