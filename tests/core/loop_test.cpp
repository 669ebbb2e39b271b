#include "core/loop/loop.hpp"

#include <gtest/gtest.h>

#include "tests/support/scratch.hpp"

namespace mirobridge {
namespace {

constexpr RobotId blue_0{Team::blue, 0};
constexpr RobotId blue_1{Team::blue, 1};

/// Shows what it is told to, and remembers what it was sent.
class ScriptedArena final : public Arena {
public:
    explicit ScriptedArena(bool real) : real_(real) {}

    void enter(const World& world) override { entered_with = world; }
    Report observe() override {
        picture.time += Seconds(0.02);
        return {blind ? nullptr : &picture, std::exchange(faults, {})};
    }
    void drive(std::span<const Command> commands) override { sent.assign(commands.begin(), commands.end()); }
    void leave() override {
        sent.clear();
        armed = false;
    }
    bool is_real(RobotId /*id*/) const override { return real_; }
    bool is_dry_run() const override { return dry_run; }
    std::optional<std::string> arm() override {
        armed = !refusal;
        return refusal;
    }
    void disarm() override { armed = false; }
    bool place(const World& /*world*/) override { return !real_; }

    bool moves(RobotId id) const {
        const auto command = std::ranges::find(sent, id, &Command::id);
        return command != sent.end() && command->throttle != Throttle{};
    }

    Observation picture{.ball = Vec2{0.2, 0.1}, .robots = {{blue_0, {{-0.5, 0.3}}}, {blue_1, {{-0.2, -0.3}}}}};
    bool blind = false;
    bool dry_run = false;
    std::vector<std::string> faults;
    std::optional<std::string> refusal;
    bool armed = false;
    World entered_with;
    std::vector<Command> sent;

private:
    bool real_;
};

class Onward final : public Strategy {
public:
    Orders decide(const Situation& situation) override {
        if (fails) throw std::runtime_error("out of ideas");
        last = situation;
        return orders;
    }
    void world_jumped() override { ++jumps; }

    Orders orders{{{0.3, 0.3}, {0.3, 0.3}}};
    bool fails = false;
    Situation last;
    int jumps = 0;
};

class LoopTest : public testing::Test {
protected:
    void cycles(int count) {
        for (int i = 0; i < count; ++i) {
            loop.sense();
            loop.act();
        }
    }
    void start_moving() {
        loop.apply(input::Arm{});
        cycles(1);
        ASSERT_TRUE(real.moves(blue_0) && real.moves(blue_1));
    }

    ScriptedArena real{true};
    ScriptedArena sim{false};
    Onward strategy;
    Loop loop{{}, real, {&strategy, nullptr}};
};

TEST_F(LoopTest, NothingRealMovesUntilArmed) {
    cycles(10);
    EXPECT_FALSE(real.moves(blue_0) || real.moves(blue_1) || real.armed);
    start_moving();
}

TEST_F(LoopTest, AStrategyPlansAheadOnlyAfterItsOrdersHaveLeft) {
    struct Planning final : Strategy {
        Orders decide(const Situation& /*situation*/) override { return {{{0.3, 0.3}}}; }
        void plan_ahead() override { had_left.push_back(arena->moves(blue_0)); }

        const ScriptedArena* arena = nullptr;
        std::vector<bool> had_left;
    } planning;
    planning.arena = &real;
    loop.apply(input::SetStrategy{.team = Team::blue, .strategy = &planning});
    loop.apply(input::Arm{});
    cycles(1);
    real.blind = true;
    cycles(1);
    EXPECT_EQ(planning.had_left, std::vector{true});
}

TEST_F(LoopTest, ARefusalToArmIsPassedOn) {
    real.refusal = "the board is resetting";
    loop.apply(input::Arm{});
    cycles(1);
    EXPECT_FALSE(real.moves(blue_0));
    EXPECT_CONTAINS(loop.take_notices().at(0).text, "the board is resetting");
}

TEST_F(LoopTest, SwitchToSimStopsRealWheelsInTheSameCycle) {
    start_moving();
    loop.sense();
    loop.apply(input::entering(Mode::sim, sim));
    loop.act();
    EXPECT_FALSE(real.moves(blue_0) || real.armed || loop.arming().armed());
    EXPECT_NEAR(sim.entered_with.find(blue_1)->pose.position.y, -0.3, 0.001);
    EXPECT_EQ(strategy.jumps, 1);
    cycles(1);
    EXPECT_TRUE(sim.moves(blue_0));
}

TEST_F(LoopTest, BackInRealNothingMovesEvenIfArmWasPressedInSimAndTimeRunsOn) {
    start_moving();
    loop.apply(input::entering(Mode::sim, sim));
    loop.apply(input::Arm{});
    cycles(50);
    const Seconds before = loop.world().time;
    loop.apply(input::entering(Mode::real, real));
    cycles(2);
    EXPECT_FALSE(real.moves(blue_0));
    EXPECT_NEAR((loop.world().time - before).count(), 0.02, 1e-9);
}

TEST_F(LoopTest, StopHoldsSimulatedRobotsToo) {
    loop.apply(input::entering(Mode::sim, sim));
    loop.apply(input::Stop{});
    cycles(1);
    EXPECT_FALSE(sim.moves(blue_0));
    loop.apply(input::Arm{});
    cycles(1);
    EXPECT_TRUE(sim.moves(blue_0));
}

TEST_F(LoopTest, ARobotUnseenFor250MillisecondsStopsAlone) {
    start_moving();
    const SeenRobot hidden = real.picture.robots.back();
    real.picture.robots.pop_back();
    cycles(12);
    EXPECT_TRUE(real.moves(blue_1));
    cycles(1);
    EXPECT_FALSE(real.moves(blue_1));
    EXPECT_TRUE(real.moves(blue_0));
    EXPECT_CONTAINS(loop.take_notices().at(0).text, "blue 1 is out of sight");
    real.picture.robots.push_back(hidden);
    cycles(1);
    EXPECT_TRUE(real.moves(blue_1));
}

TEST_F(LoopTest, ARobotUnderManualControlStandsUntilItIsHandedBackThoughASecondIsTaken) {
    start_moving();
    loop.apply(input::Manual{ManualCommand{blue_0, {0.2, 0.2}}});
    loop.apply(input::Manual{ManualCommand{blue_1, {0.2, 0.2}}});
    cycles(1);
    EXPECT_FALSE(real.moves(blue_0));
    EXPECT_TRUE(real.moves(blue_1));
    loop.apply(input::Manual{});
    cycles(1);
    EXPECT_FALSE(real.moves(blue_0)) << "only the second was handed back";
    loop.apply(input::Manual{});
    cycles(1);
    EXPECT_TRUE(real.moves(blue_0));
}

TEST_F(LoopTest, WithNoneOfTheTeamInViewItDisarmsSaysWhatIsSeenAndRefusesToArm) {
    real.picture.robots = {{{Team::yellow, 0}, {}}};
    loop.apply(input::Arm{});
    cycles(55);
    EXPECT_CONTAINS(loop.arming().cause(), "no blue robot is in view; if yours are the yellow ones, change `team`");
    loop.apply(input::Arm{});
    EXPECT_FALSE(loop.arming().armed() || real.armed);
    real.picture.robots = {{blue_0, {{-0.5, 0.3}}}, {blue_1, {{-0.2, -0.3}}}};
    cycles(1);
    start_moving();
}

TEST_F(LoopTest, RobotsThatNeverMoveAreDisarmedButNotInADryRun) {
    start_moving();
    cycles(150);
    EXPECT_CONTAINS(loop.arming().cause(), "no robot follows its commands");

    ScriptedArena recording{true};
    recording.dry_run = true;
    recording.picture.repeated = {blue_0, blue_1};
    Loop dry({}, recording, {&strategy, nullptr});
    dry.apply(input::Arm{});
    for (int cycle = 0; cycle < 500; ++cycle) {
        dry.sense();
        dry.act();
        ASSERT_TRUE(recording.moves(blue_0));
    }
}

TEST_F(LoopTest, APictureThatIsRepeatedFromTheStartDisarmsWithinHalfASecond) {
    real.picture.repeated = {blue_0, blue_1};
    cycles(50);
    start_moving();
    cycles(24);
    EXPECT_FALSE(real.moves(blue_0) || real.armed);
    EXPECT_CONTAINS(loop.arming().cause(), "repeats old pictures");
}

TEST_F(LoopTest, ACameraThatRepeatsOnlyWhileNothingMovesIsGivenTimeForARobotToStart) {
    real.picture.repeated = {blue_0, blue_1};
    cycles(50);
    real.picture.repeated.clear();
    cycles(1);
    real.picture.repeated = {blue_0, blue_1};
    start_moving();
    cycles(50);
    EXPECT_TRUE(real.armed);
    cycles(30);
    EXPECT_FALSE(real.armed);
}

TEST_F(LoopTest, ATickWithNoPictureIsAnsweredWithStops) {
    start_moving();
    real.blind = true;
    cycles(1);
    EXPECT_FALSE(real.moves(blue_0));
}

TEST_F(LoopTest, AFaultDisarmsAndKeepsItsCauseUntilTheUserArms) {
    start_moving();
    real.faults = {"the cable is out"};
    cycles(20);
    EXPECT_FALSE(real.moves(blue_0) || real.armed);
    EXPECT_EQ(loop.arming().cause(), "the cable is out");
    start_moving();
}

TEST_F(LoopTest, AStrategyThatThrowsIsAFault) {
    start_moving();
    strategy.fails = true;
    cycles(1);
    EXPECT_FALSE(real.moves(blue_0) || real.armed);
    EXPECT_CONTAINS(loop.arming().cause(), "out of ideas");
}

TEST_F(LoopTest, NanStopsThatRobotAlone) {
    start_moving();
    strategy.orders[1].left = std::nan("");
    cycles(1);
    EXPECT_TRUE(real.moves(blue_0));
    EXPECT_FALSE(real.moves(blue_1));
}

TEST_F(LoopTest, ATeamOnTheRightSeesTheFieldTurnedRound) {
    Loop turned({.blue_side = Side::right}, real, {&strategy, nullptr});
    turned.sense();
    turned.act();
    EXPECT_EQ(strategy.last.ball->position, (Vec2{-0.2, -0.1}));
    EXPECT_EQ(strategy.last.players.at(0).pose.position, (Vec2{0.5, -0.3}));
    EXPECT_NEAR(strategy.last.players.at(0).pose.heading.size(), pi, 1e-9);
}

TEST_F(LoopTest, AGoalNeedsTheWholeBallOverTheLineAndCountsOnceUntilItIsPutBack) {
    const auto show_ball = [&](double x) {
        real.picture.ball = {x, 0};
        cycles(40);
    };
    show_ball(0.6);
    show_ball(0.76);
    EXPECT_EQ(loop.referee().score.blue, 0);
    for (const double x : {0.8, 0.72, 0.8}) show_ball(x);
    EXPECT_EQ(loop.referee().score, (PerTeam<int>{1, 0}));
    EXPECT_EQ(loop.referee().call->team, Team::yellow);
    show_ball(0.4);
    show_ball(0);
    EXPECT_EQ(loop.referee().waiting_for, Wait::hand) << "a hand may still be on it";
    show_ball(0);
    show_ball(0);
    EXPECT_EQ(loop.referee().phase, Phase::playing);
    show_ball(-0.8);
    EXPECT_EQ(loop.referee().score, (PerTeam<int>{1, 1}));
}

}  // namespace
}  // namespace mirobridge
