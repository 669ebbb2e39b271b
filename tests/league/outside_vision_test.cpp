#include <gtest/gtest.h>
#include <netinet/in.h>

#include "config/lab.hpp"
#include "peer.hpp"
#include "tests/support/process.hpp"
#include "tools/app/league/ssl_vision.hpp"

namespace mirobridge::test {
namespace {

/// Sends ssl-vision frames that are stamped 60 a second, and reads each back.
class OutsideVision : public testing::Test {
protected:
    /// In millimetres.
    struct Spot {
        float x;
        float y;
        float confidence;
    };

    void use_field(const std::string& name) {
        receiver.emplace(league::Endpoint{{127, 0, 0, 1}, port}, config::load_lab("", {"field=" + name}).field);
    }
    void SetUp() override { use_field("mirosot-small"); }

    /// Every robot is blue 1.
    std::string frame_of(const std::vector<Spot>& balls, const std::vector<Spot>& robots = {}, int camera_id = 0) {
        const auto at = [](const Spot& spot) {
            return Message().single(1, spot.confidence).single(3, spot.x).single(4, spot.y);
        };
        Message frame = Message().real(2, stamp += 1.0 / 60).whole(4, static_cast<std::uint64_t>(camera_id));
        for (const Spot& ball : balls) frame.part(5, at(ball));
        for (const Spot& robot : robots) frame.part(7, at(robot).whole(2, 1).single(5, 0));
        return Message().part(1, frame).bytes;
    }

    Observation see(const std::vector<Spot>& balls, const std::vector<Spot>& robots = {}) {
        camera.send(port, frame_of(balls, robots));
        const Observation* seen = receiver->next(Seconds(60));
        if (seen == nullptr) throw std::runtime_error("no frame came");
        return *seen;
    }

    /// Whether each of so many frames gives this ball.
    bool gives(std::optional<Vec2> ball, int frames, const std::vector<Spot>& balls) {
        int right = 0;
        for (int frame = 0; frame < frames; ++frame) right += see(balls).ball == ball ? 1 : 0;
        return right == frames;
    }

    static constexpr Spot real{0, 0, 0.6F};
    static constexpr Spot in_goal{800, 0, 1};
    std::uint16_t port = static_cast<std::uint16_t>(Peer().port());
    Peer camera;
    std::optional<league::SslVisionReceiver> receiver;
    double stamp = 100;
};

TEST_F(OutsideVision, WhatIsOutsideTheWallsIsLeftOutAndTheGoalsAreInside) {
    const Observation seen = see({{300, 850, 1}, {800, 400, 1}, real}, {{0, -720, 1}});
    EXPECT_EQ(seen.ball, Vec2{});
    EXPECT_TRUE(seen.robots.empty() && seen.unidentified.empty());
    EXPECT_EQ(see({in_goal}).ball, (Vec2{0.8, 0}));
}

TEST_F(OutsideVision, VssVisionsLostBallIsNoBallOnAnyField) {
    for (const char* field : {"mirosot-small", "mirosot-middle", "mirosot-large"}) {
        use_field(field);
        EXPECT_EQ(see({{-850, 650, 1}}).ball, std::nullopt) << field;
    }
    EXPECT_EQ(see({{-851, 650, 1}}).ball, (Vec2{-0.851, 0.65}));
}

TEST_F(OutsideVision, AFastBallIsFollowedPastAMoreConfidentStrayOne) {
    see({{-600, 0, 0.6F}});
    for (int x = -550; x < 600; x += 50)
        EXPECT_EQ(see({{10, 60, 1}, {static_cast<float>(x), 0, 0.6F}}).ball, (Vec2{x / 1000.0, 0}));
}

TEST_F(OutsideVision, AStrayBallDoesNotTakeThePlaceOfAHiddenOne) {
    see({real});
    EXPECT_TRUE(gives(Vec2{}, 60, {in_goal, real}));
    EXPECT_TRUE(gives(std::nullopt, 100, {in_goal}));
    EXPECT_TRUE(gives(Vec2{}, 10, {in_goal, real}));
}

TEST_F(OutsideVision, OneFrameWithOnlyAStrayBallDoesNotMoveTheTrack) {
    see({real});
    see({in_goal});
    EXPECT_TRUE(gives(Vec2{}, 10, {in_goal, real}));
}

TEST_F(OutsideVision, ABallThatIsPutElsewhereIsFollowedThereEvenOnAStrayOnesPlace) {
    const Spot moved{-500, 250, 0.6F};
    EXPECT_TRUE(gives(Vec2{}, 1, {real}) && gives(Vec2{}, 10, {real, in_goal}));
    EXPECT_TRUE(gives(Vec2{-0.5, 0.25}, 60, {in_goal, moved}));
    EXPECT_TRUE(gives(Vec2{-0.5, 0.25}, 10, {moved, {0, 0, 1}}));
    gives(std::nullopt, 130, {real});
    EXPECT_TRUE(gives(Vec2{}, 10, {real}));
}

TEST_F(OutsideVision, AnotherCamerasStrayBallIsNotTakenEither) {
    see({real});
    camera.send(port, frame_of({in_goal}, {}, 1));
    EXPECT_TRUE(gives(Vec2{}, 3, {real}));
}

TEST_F(OutsideVision, OfTwoRobotsWithOneNumberTheOneThatWasThereIsKept) {
    see({}, {{-250, 0, 0.6F}});
    const Observation seen = see({}, {{500, 0, 1}, {NAN, 0, 1}, {-250, 0, 0.6F}, {-250, 0, INFINITY}});
    ASSERT_EQ(seen.robots.size(), 1U);
    EXPECT_EQ(seen.robots[0].pose.position, (Vec2{-0.25, 0}));
}

TEST_F(OutsideVision, ASecondMachineIsNotHeardWhileTheFirstSends) {
    const league::Socket next_field;
    const sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK + 1)}};
    ASSERT_EQ(::bind(next_field.descriptor(), reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
    camera.send(port, frame_of({real}));
    next_field.send({{127, 0, 0, 1}, port}, frame_of({in_goal}));
    EXPECT_EQ(receiver->next(Seconds(60))->ball, Vec2{});
    EXPECT_CONTAINS(receiver->drops().take_warnings().at(0), "a second machine");
}

}  // namespace
}  // namespace mirobridge::test
