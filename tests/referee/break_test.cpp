#include <gtest/gtest.h>

#include "core/referee/referee.hpp"

namespace mirobridge {
namespace {

class RealBreak : public testing::Test {
protected:
    using Kind = Ruling::Kind;

    RealBreak() {
        referee.set_robots_real(true);
        referee.rule({Kind::start_match});
        referee.rule({Kind::resume});
    }

    void wait(int seconds) {
        for (int second = 0; second < seconds; ++second) {
            world.time += Seconds(1);
            world.ball = BallState{{0, second % 2 == 0 ? 0.3 : -0.3}};
            referee.judge(world, {});
        }
    }
    bool robots_may_move() const {
        return referee.state().phase == Phase::playing || referee.state().phase == Phase::placing;
    }

    Referee referee{{}, {}, Side::left};
    World world;
};

TEST_F(RealBreak, NoRulingButPlayOnEndsAHaltATimeOutOrHalfTime) {
    const std::vector<std::function<void()>> breaks{[&] { referee.rule({Kind::halt}); },
                                                    [&] { referee.rule({Kind::time_out}); }, [&] { wait(302); }};
    const Referee playing = referee;
    std::vector<Ruling> rulings;
    for (int kind = 0; kind <= static_cast<int>(Kind::take_over); ++kind) {
        if (static_cast<Kind>(kind) != Kind::resume) rulings.push_back({static_cast<Kind>(kind)});
    }
    for (const auto& begin : breaks) {
        referee = playing;
        begin();
        const Referee in_break = referee;
        for (const Ruling& first : rulings) {
            for (const Ruling& second : rulings) {
                referee = in_break;
                referee.rule(first);
                EXPECT_FALSE(robots_may_move());
                referee.rule(second);
                wait(700);
                EXPECT_FALSE(robots_may_move())
                    << static_cast<int>(first.kind) << ", " << static_cast<int>(second.kind);
            }
        }
    }
}

TEST_F(RealBreak, AGoalOrAPenaltyThatIsGivenInAHaltIsTakenAfterPlayOn) {
    referee.rule({Kind::halt});
    referee.rule({Kind::goal, Team::blue});
    EXPECT_EQ(referee.state().score.blue, 1);
    referee.rule({Kind::restart, Team::yellow, RestartKind::penalty});
    referee.rule({Kind::resume});
    EXPECT_EQ(referee.state().phase, Phase::placing);
    EXPECT_EQ(referee.state().call->kind, RestartKind::penalty);
}

TEST_F(RealBreak, WhenItsTimeIsUpTheRefereeAsksForPlayOnOnce) {
    referee.rule({Kind::time_out});
    referee.take_update();
    wait(200);
    EXPECT_EQ(referee.take_update(),
              std::vector<std::string>{"Time-out is over. Press Play on when the field is clear"});
    referee.rule({Kind::resume});
    EXPECT_EQ(referee.state().phase, Phase::placing);
}

TEST_F(RealBreak, AnOutsideRefereesFirstCallLinesTheRobotsUpButNoneAfterItsHaltDoes) {
    referee.rule({Kind::hand_over});
    referee.rule({Kind::await_first_call});
    EXPECT_FALSE(robots_may_move());
    referee.rule({Kind::restart});
    EXPECT_EQ(referee.state().phase, Phase::placing);
    referee.rule({Kind::halt});
    referee.rule({Kind::restart});
    EXPECT_FALSE(robots_may_move());
    referee.rule({Kind::resume});
    EXPECT_EQ(referee.state().phase, Phase::playing);
}

}  // namespace
}  // namespace mirobridge
