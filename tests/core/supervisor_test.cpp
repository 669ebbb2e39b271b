#include <fmt/core.h>
#include <gtest/gtest.h>

#include "core/statistics.hpp"
#include "tests/lab/supervised_game.hpp"
#include "tests/support/scratch.hpp"

namespace mirobridge::test {
namespace {

constexpr RobotId striker{Team::blue, 2};
constexpr RobotId defender{Team::blue, 1};
constexpr Seconds never{99};

/// Three seeds, calibrated and not, at each frame rate.
std::vector<GameSettings> labs(std::initializer_list<int> rates = {60, 30, 10}) {
    std::vector<GameSettings> all;
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        for (const bool calibrated : {false, true}) {
            for (const int rate : rates) all.push_back({seed, rate, calibrated});
        }
    }
    return all;
}

std::string name_of(const GameSettings& lab) {
    return fmt::format("seed {}, {} frames a second, {}calibrated", lab.seed, lab.rate, lab.calibrated ? "" : "not ");
}

/// The time that it takes to stop these robots in each lab, shortest first. `named` counts the labs where the complaint
/// has these words.
struct Stops {
    std::vector<double> times;
    int named = 0;

    int within(double limit) const { return static_cast<int>(std::ranges::upper_bound(times, limit) - times.begin()); }
};

Stops stops_after(const std::string& fault, const std::function<void(SupervisedGame&)>& inject,
                  const std::vector<int>& numbers, const std::string& words, const std::string& opponent = {}) {
    Stops stops;
    for (GameSettings lab : labs()) {
        lab.opponent = opponent;
        SupervisedGame game(lab);
        inject(game);
        stops.times.push_back(game.time_to_stop(numbers, Seconds(10)).value_or(never).count());
        stops.named += game.complaints.find(words) != std::string::npos ? 1 : 0;
    }
    std::ranges::sort(stops.times);
    fmt::print("{}: median {:.2f} s, slowest {:.2f} s, named in {} of {}\n", fault, median(stops.times),
               stops.times.back(), stops.named, stops.times.size());
    return stops;
}

TEST(Supervisor, StopsARobotWithReversedOrSwappedMotorsWithinTwoSeconds) {
    const std::vector<std::pair<std::string, twin::Rewiring>> mistakes{
        {"both reversed", {.reverse_left = true, .reverse_right = true}},
        {"left reversed", {.reverse_left = true}},
        {"right reversed", {.reverse_right = true}},
        {"swapped", {.swap = true}},
        {"swapped, left reversed", {.swap = true, .reverse_left = true}},
        {"swapped, right reversed", {.swap = true, .reverse_right = true}},
        {"swapped, both reversed", {true, true, true}}};
    for (const auto& mistake : mistakes) {
        const auto rewire = [&](SupervisedGame& game) { game.lab.lab().rewire(striker, mistake.second); };
        const Stops stops = stops_after(mistake.first, rewire, {2}, "blue 2 probably has");
        // A robot that runs into another at once cannot be judged until the two part, nor swapped motors until it
        // turns.
        EXPECT_GE(stops.within(2), 14) << mistake.first;
        EXPECT_EQ(stops.within(10), 18) << mistake.first;
        EXPECT_GE(stops.named, 17) << mistake.first;
    }
}

TEST(Supervisor, OneWrongRobotStaysStoppedUntilTheUserArmsWhileTheOthersPlayOn) {
    for (const GameSettings& lab : labs({60})) {
        SupervisedGame game(lab);
        game.lab.lab().rewire(striker, {.reverse_left = true, .reverse_right = true});
        ASSERT_TRUE(game.time_to_stop({2}, Seconds(3))) << name_of(lab);
        game.lab.lab().rewire(striker, {.reverse_left = true, .reverse_right = true});
        int others_driven = 0;
        for (int step = 0; step < 100; ++step) {
            game.play(Seconds(0.1));
            ASSERT_FALSE(game.is_driven(2)) << name_of(lab);
            others_driven += game.is_driven(1) ? 1 : 0;
        }
        EXPECT_TRUE(game.loop().arming().armed()) << name_of(lab) << game.complaints;
        EXPECT_GT(others_driven, 20);
        game.loop().apply(input::Arm{});
        EXPECT_EQ(game.time_to_stop({2}, Seconds(5)), std::nullopt) << name_of(lab) << game.complaints;
    }
}

TEST(Supervisor, StopsBodiesThatAreUnderEachOthersTopsWithinFourSeconds) {
    const auto exchange = [](SupervisedGame& game) { game.lab.lab().exchange_radios(defender, striker); };
    const Stops stops = stops_after("exchanged bodies", exchange, {1, 2}, "top");
    EXPECT_EQ(stops.within(4), 18);
    EXPECT_GE(stops.named, 17);
}

TEST(Supervisor, DisarmsWithinFourSecondsWhenTheRadioReachesTheOtherTeam) {
    const auto exchange = [](SupervisedGame& game) {
        for (int number = 0; number < 3; ++number)
            game.lab.lab().exchange_radios({Team::blue, number}, {Team::yellow, number});
    };
    const Stops standing = stops_after("wrong team, opponents stand", exchange, {0, 1, 2}, "`team`");
    EXPECT_EQ(standing.within(4), 18);
    EXPECT_EQ(standing.named, 18);
    const Stops playing = stops_after("wrong team, opponents play", exchange, {0, 1, 2}, "`team`", "chaser");
    EXPECT_GE(playing.within(4), 16);
    EXPECT_EQ(playing.named, 18);
}

/// From now on the camera shows these next seconds over and over, as another program would: only as poses.
std::function<void(SupervisedGame&)> looping(double seconds) {
    return [seconds](SupervisedGame& game) {
        game.play(Seconds(1));
        game.lab.spoil = [seconds, kept = std::vector<Observation>(),
                          shown = std::size_t{0}](Observation& picture) mutable {
            if (kept.empty() || picture.time - kept.front().time < Seconds(seconds)) return kept.push_back(picture);
            const Seconds now = picture.time;
            picture = kept[shown++ % kept.size()];
            picture.time = now;
        };
    };
}

TEST(Supervisor, DisarmsWhenOutsideVisionFreezesOrLoops) {
    EXPECT_EQ(stops_after("frozen poses", looping(0), {0, 1, 2}, "picture").within(0.5), 18);
    // Poses alone do not show a loop in which the robots hardly move.
    EXPECT_GE(stops_after("looping poses", looping(1), {0, 1, 2}, "picture").within(3), 17);
}

TEST(Supervisor, NamesARobotThatIsSwitchedOffOrWhoseTopIsAQuarterTurnOff) {
    const auto switch_off = [](SupervisedGame& game) {
        game.lab.lab().exchange_radios(striker, {Team::yellow, 0});
        game.lab.spoil = [](Observation& picture) {
            std::erase_if(picture.robots, [](const SeenRobot& robot) { return robot.id.team == Team::yellow; });
        };
    };
    const Stops dead = stops_after("switched off", switch_off, {2}, "blue 2 does not move");
    // The team soon gives the ball to another robot, and asks less of this one.
    EXPECT_GE(dead.within(3), 12);
    EXPECT_EQ(dead.within(5), 18);
    EXPECT_EQ(dead.named, 18);

    const auto turn_top = [](SupervisedGame& game) {
        game.lab.spoil = [](Observation& picture) {
            for (SeenRobot& robot : picture.robots) {
                if (robot.id == striker) robot.pose.heading = robot.pose.heading + Angle::from_degrees(90);
            }
        };
    };
    EXPECT_GE(stops_after("top a quarter turn off", turn_top, {2}, "quarter turn").within(10), 14);
}

TEST(Supervisor, ARobotThatIsLiftedIsNotBlamedAndWaitsForTheHandToGo) {
    for (const bool hidden : {true, false}) {
        for (const GameSettings& lab : labs({60, 30})) {
            SupervisedGame game(lab);
            game.play(Seconds(1.5));
            const Pose start = game.lab.lab().truth().find(striker)->pose;
            game.lab.spoil = [hidden](Observation& picture) {
                std::erase_if(picture.robots, [&](const SeenRobot& robot) { return hidden && robot.id == striker; });
            };
            // It is carried in an arc, and a hand does not keep it pointing along the way.
            const auto carried = [&](double share) {
                const Vec2 way = Vec2{-0.3, -0.4} - start.position;
                return Pose{start.position + way * share + left_of(way) * (0.2 * std::sin(pi * share)),
                            Angle::of(way) + Angle::from_radians(1 + 0.5 * share)};
            };
            const int frames = 2 * lab.rate;
            for (int frame = 1; frame <= frames; ++frame) {
                game.lab.lab().put_robot(striker, carried(1.0 * frame / frames));
                game.play(Seconds(1.0 / lab.rate));
            }
            game.lab.spoil = [](Observation& /*picture*/) {};
            game.lab.lab().put_robot(striker, carried(1));
            for (int step = 0; step < 8; ++step) {
                game.play(Seconds(0.1));
                EXPECT_FALSE(game.is_driven(2)) << name_of(lab) << hidden;
            }
            game.play(Seconds(2));
            EXPECT_TRUE(game.loop().supervisor().stopped().empty() && game.loop().arming().armed())
                << name_of(lab) << game.complaints;
            EXPECT_GT(distance(game.lab.lab().truth().find(striker)->pose.position, carried(1).position), 0.02)
                << name_of(lab);
        }
    }
}

TEST(Supervisor, HasNothingToSayOfAStrikerThatScoresAndBrakesBeforeTheGoalsWall) {
    SupervisedGame game({.calibrated = true});
    const Field field;
    const double at_wall = field.half_length() + field.goal.depth - field.robot_size / 2 - 0.005;
    double hardest = 0;
    for (int frame = 0; frame < 90 * 60; ++frame) {
        game.play(DirectLab::period);
        for (const RobotState& robot : game.lab.lab().truth().robots) {
            if (robot.pose.position.x > at_wall) hardest = std::max(hardest, robot.velocity.x);
        }
    }
    const int goals = game.loop().referee().score.blue;
    fmt::print("{} goals, and the goal's wall was met at up to {:.2f} m/s\n", goals, hardest);
    EXPECT_GE(goals, 5);
    EXPECT_LT(hardest, 0.3);
    EXPECT_EQ(game.complaints, "");
}

class SupervisorInAnHourOfPushing : public testing::TestWithParam<int> {};

// Six seeds of ten minutes each.
TEST_P(SupervisorInAnHourOfPushing, StopsNoHealthyRobotAndGivesNoAdvice) {
    for (const bool calibrated : {false, true}) {
        for (const int rate : {30, 60}) {
            const GameSettings lab{static_cast<std::uint64_t>(GetParam()), rate, calibrated, "default", "chaser"};
            SupervisedGame game(lab);
            game.play(Seconds(150));
            EXPECT_EQ(game.complaints, "") << name_of(lab);
            fmt::print("{}: {} probes\n", name_of(lab), game.pauses);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Seed, SupervisorInAnHourOfPushing, testing::Range(11, 17));

/// Robots with no dead zone, and `strength` times the speed that the typical model has.
class StrongRobot final : public Arena {
public:
    StrongRobot(double strength, Seconds delay) : delay_(delay) {
        model_.left.strength = model_.right.strength = strength;
    }

    void enter(const World& /*world*/) override {}
    Report observe() override {
        const Seconds before = std::exchange(picture_.time, picture_.time + DirectLab::period);
        motion = driven(model_, motion, loop_, throttles_, before, picture_.time);
        if (picture_.robots.empty() || !is_hidden) picture_.robots = {{striker, motion.pose}};
        if (is_hidden) picture_.robots[0].pose.position.y = random_.normal(0.0003);
        return {&picture_};
    }
    void drive(std::span<const Command> commands) override {
        throttles_.add(picture_.time + delay_, picture_.time < switched_on ? Throttle{} : commands[0].throttle);
    }
    void leave() override {}
    bool is_real(RobotId /*id*/) const override { return true; }
    std::optional<std::string> arm() override { return std::nullopt; }
    void disarm() override {}
    bool place(const World& /*world*/) override { return false; }

    Motion motion{{{-0.6, 0}}};
    Seconds switched_on{};
    bool is_hidden = false;  ///< the camera shows a robot that stands, in its place

private:
    Random random_{1};
    DriveModel model_;
    SpeedLoopState loop_;
    Seconds delay_;
    ThrottleHistory throttles_;
    Observation picture_;
};

class FullAhead final : public Strategy {
public:
    Orders decide(const Situation& /*situation*/) override { return {{{}, {}, {9, 9}}}; }
};

/// The highest speed in three seconds, and the last.
std::pair<double, double> speeds_of(StrongRobot& robot, const Setup& setup, std::string* cause = nullptr) {
    FullAhead strategy;
    Loop loop(setup, robot, {&strategy, nullptr});
    loop.apply(input::Arm{});
    double highest = 0;
    for (int frame = 0; frame < 180; ++frame) {
        loop.sense();
        loop.act();
        highest = std::max(highest, robot.motion.speed());
    }
    if (cause != nullptr) *cause = loop.arming().cause();
    return {highest, robot.motion.speed()};
}

TEST(SpeedGovernor, HoldsAnUncalibratedRobotNearItsLimitWhateverItsStrength) {
    for (const double strength : {0.7, 1.0, 2.0, 3.0}) {
        for (const double delay : {0.03, 0.06, 0.12}) {
            StrongRobot robot(strength, Seconds(delay));
            const auto [highest, last] = speeds_of(robot, {.field{.length = 9}});
            fmt::print("strength {}, delay {} s: at most {:.2f} m/s, then {:.2f}\n", strength, delay, highest, last);
            EXPECT_LT(highest, 0.5);
            EXPECT_NEAR(last, 0.4, 0.08);
        }
    }
}

TEST(SpeedGovernor, DoesNotRaceARobotThatTheCameraShowsAsStanding) {
    StrongRobot robot(1, Seconds(0.06));
    robot.is_hidden = true;
    const double highest = speeds_of(robot, {.field{.length = 9}}).first;
    fmt::print("unseen: at most {:.2f} m/s\n", highest);
    EXPECT_LT(highest, 0.65);
}

TEST(SpeedGovernor, BringsAStrongRobotThatIsSwitchedOnLateBackToItsLimit) {
    StrongRobot robot(3, Seconds(0.06));
    robot.switched_on = Seconds(1);
    EXPECT_NEAR(speeds_of(robot, {.field{.length = 9}}).second, 0.4, 0.08);
}

TEST(Supervisor, StopsARobotThatOnlyCreepsWhateverItIsTold) {
    StrongRobot robot(1, Seconds(0.06));
    robot.switched_on = Seconds::max();
    FullAhead strategy;
    Loop loop({.field{.length = 9}}, robot, {&strategy, nullptr});
    loop.apply(input::Arm{});
    for (int frame = 0; frame < 6 * 60; ++frame) {
        robot.motion.pose.position.x += 0.03 / 60;
        loop.sense();
        loop.act();
    }
    EXPECT_CONTAINS(loop.arming().cause(), "blue 2 does not move");
}

TEST(Supervisor, StopsACalibratedRobotThatIsFarFasterThanItsModel) {
    StrongRobot robot(4, Seconds(0.06));
    mirobridge::Setup setup{.field{.length = 19}, .control{.top_speed = 0.4, .predict = false}};
    setup.bodies[striker].calibrated = true;
    std::string cause;
    EXPECT_LT(speeds_of(robot, setup, &cause).second, 0.01);
    EXPECT_CONTAINS(cause, "blue 2 drives much faster than it is told to");
}

}  // namespace
}  // namespace mirobridge::test
