#include "tools/app/league/server.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <thread>

#include "config/built_in_strategies.hpp"
#include "peer.hpp"
#include "sim/sim_arena.hpp"
#include "tests/support/process.hpp"
#include "tools/app/league/fira_arena.hpp"
#include "tools/app/league/ssl_vision.hpp"
#include "tools/app/runtime/roster.hpp"

// The server and the loop in one thread, so time is the simulator's. Everything goes over loopback.
namespace mirobridge::test {
namespace {

class League : public testing::Test {
protected:
    /// Blue is the clients', and so is yellow unless `yellow` is given.
    void start(league::Protocols protocols, std::vector<std::string> settings = {}, Strategy* yellow = nullptr) {
        const std::vector<std::string> ports{
            "network.fira.vision=" + loopback(vision.port()), "network.fira.commands=" + loopback(commands),
            "network.calls=" + loopback(calls.port()),        "network.placements=" + loopback(placements),
            "network.ssl_vision=" + loopback(vision.port()),  "network.simurosot=" + loopback(commands)};
        settings.insert(settings.begin(), ports.begin(), ports.end());
        lab = config::load_lab("", settings);
        setup = runtime::make_roster(lab).setup;
        setup.rules.restarting.least_pause = Seconds(1);
        server.emplace(lab, setup, protocols, PerTeam<bool>{false, yellow != nullptr});
        arena.emplace(setup, 1);
        loop.emplace(setup, *arena,
                     PerTeam<Strategy*>{server->team(Team::blue), yellow ? yellow : server->team(Team::yellow)});
        step(10);
    }

    void step(int cycles = 1) {
        for (int cycle = 0; cycle < cycles; ++cycle) {
            if (server->has_replacement(*loop)) {
                World world = arena->truth();
                for (const Input& input : server->replace_in(world)) loop->apply(input);
                loop->apply(input::Place{world});
            }
            loop->sense();
            for (const Input& input : server->receive_calls(*loop)) loop->apply(input);
            for (const Input& input : server->take_orders(*loop)) loop->apply(input);
            loop->act();
            server->publish(*loop);
            for (const Notice& notice : server->take_notices()) told += notice.text + '\n';
        }
    }

    /// Steps until a datagram has had its effect.
    bool step_until(const std::function<bool()>& condition) {
        return eventually([&] { return step(), condition(); }, 30);
    }

    WheelSpeeds wanted(RobotId id) const {
        const auto command = std::ranges::find(loop->commands(), id, &Command::id);
        return command == loop->commands().end() ? WheelSpeeds{} : command->wanted;
    }

    bool stands_at(RobotId id, Vec2 place, double degrees) const {
        const Pose pose = arena->truth().find(id)->pose;
        return distance(pose.position, place) < 0.005 && (pose.heading - Angle::from_degrees(degrees)).size() < 0.02;
    }

    bool hears(Foul call) {
        return step_until([&] { return calls.latest().whole(1) == call; });
    }

    Peer vision;
    Peer calls;
    Peer client;
    int commands = Peer().port();
    int placements = Peer().port();
    config::Lab lab;
    mirobridge::Setup setup;
    std::optional<league::Server> server;
    std::optional<sim::SimArena> arena;
    std::optional<Loop> loop;
    std::string told;
};

TEST_F(League, FiraFramesHaveMillisecondsMetresRadiansAndBlueOnTheLeftOnEitherSide) {
    start({.fira = true}, {"side=right"});
    step(51);
    ASSERT_TRUE(eventually([&] { return vision.latest().whole(1) == 1000; })) << vision.latest().whole(1);
    EXPECT_EQ(vision.latest().part(3).real(2), 1.5);
    const Message frame = vision.latest().part(2);
    ASSERT_EQ(frame.parts(2).size(), 3U);
    ASSERT_EQ(frame.parts(3).size(), 3U);
    const Pose truth = arena->truth().find({Team::blue, 2})->pose;
    const Message blue = frame.parts(3).at(2);
    EXPECT_EQ(blue.whole(1), 2U);
    EXPECT_LT(blue.real(2), 0);
    EXPECT_LT(distance({blue.real(2), blue.real(3)}, -truth.position), 0.01);
    EXPECT_LT((Angle::from_radians(blue.real(4) + pi) - truth.heading).size(), 0.1);
}

TEST_F(League, ACommandIsInRadiansASecondOfATwoCentimetreWheelAndLastsAQuarterOfASecond) {
    start({.fira = true});
    client.send(commands, fira_command(1, true, 10, -5).bytes);
    ASSERT_TRUE(step_until([&] { return wanted({Team::yellow, 1}) == WheelSpeeds{0.2, -0.1}; }));
    step(13);
    EXPECT_NE(wanted({Team::yellow, 1}), WheelSpeeds{});
    step(3);
    EXPECT_EQ(wanted({Team::yellow, 1}), WheelSpeeds{});
    EXPECT_CONTAINS(told, "The client of yellow is silent");
}

TEST_F(League, UnderFirasimsPhysicsAClientsSpeedsReachTheMotorsAsTheyAre) {
    constexpr RobotId robot{Team::yellow, 1};
    start({.fira = true}, {"physics=firasim"});
    loop->apply(input::SetStrategy{
        .team = Team::yellow, .kind = input::SetStrategy::Kind::client, .strategy = server->team(Team::yellow)});
    const Angle heading = arena->truth().find(robot)->pose.heading;
    client.send(commands, fira_command(1, true, 25, 50).bytes);
    ASSERT_TRUE(step_until([&] { return wanted(robot) != WheelSpeeds{}; }));
    step(12);
    // As in FIRASim, both motors are at their limit, so it goes straight on. Our controller would steer.
    const RobotState truth = *arena->truth().find(robot);
    EXPECT_NEAR(truth.speed(), 1.26 * (0.2 - 0.016), 0.02);
    EXPECT_LT((truth.pose.heading - heading).size(), 0.01);
}

TEST_F(League, BadDatagramsAreDroppedCountedAndReportedOnce) {
    const auto still = make_built_in_strategy("still");
    start({.fira = true}, {}, still.get());
    for (int again = 0; again < 3; ++again) {
        for (const std::string& bytes :
             {std::string("\xFF\xFF not protobuf"), std::string(9000, 'x'), fira_command(3, false, 1, 1).bytes,
              fira_command(1, false, NAN, 1).bytes, fira_command(1, true, 9, 9).bytes}) {
            client.send(commands, bytes);
        }
    }
    client.send(commands, fira_command(2, false, 5, 5).bytes);
    ASSERT_TRUE(step_until([&] { return wanted({Team::blue, 2}) != WheelSpeeds{}; }));
    EXPECT_EQ(wanted({Team::blue, 1}), WheelSpeeds{});
    EXPECT_EQ(wanted({Team::yellow, 1}), WheelSpeeds{});
    for (const char* fault : {"malformed", "oversized", "unknown robot", "NaN", "not this client's"}) {
        EXPECT_CONTAINS(told, fault);
        EXPECT_EQ(told.find(fault), told.rfind(fault)) << told;
    }
    ASSERT_EQ(server->drop_totals().size(), 5U);
    for (const std::string& line : server->drop_totals()) EXPECT_CONTAINS(line, "dropped 3 in all");
}

TEST_F(League, AFloodIsCutOffAndTheNextCommandStillCounts) {
    start({.fira = true});
    for (int count = 0; count < 250; ++count) client.send(commands, fira_command(1, false, 5, 5).bytes);
    step();
    EXPECT_CONTAINS(told, "flood");
    client.send(commands, fira_command(1, false, -5, -5).bytes);
    EXPECT_TRUE(step_until([&] { return wanted({Team::blue, 1}).left < 0; }));
}

TEST_F(League, AReplacementIsInDegreesAndMovesSimulatedRobotsAndTheBall) {
    start({.fira = true});
    client.send(commands, fira_replacement(1, true, 0.5, -0.5, 90).bytes);
    client.send(commands, fira_ball(-0.4, 0.5).bytes);
    EXPECT_TRUE(step_until([&] {
        return stands_at({Team::yellow, 1}, {0.5, -0.5}, 90) &&
               distance(arena->truth().ball->position, {-0.4, 0.5}) < 0.001;
    }));
}

TEST_F(League, NoFrameShowsTheBallSunkIntoARobot) {
    const auto team = make_built_in_strategy("default");
    start({.fira = true}, {}, team.get());
    int touching = 0;
    int inside = 0;
    for (int cycle = 0; cycle < 7200; ++cycle) {
        step();
        const Message frame = vision.latest().part(2);
        for (const Message& robot : frame.parts(2)) {
            const Vec2 ball{frame.part(1).real(1) - robot.real(2), frame.part(1).real(2) - robot.real(3)};
            const Vec2 front = Angle::from_radians(robot.real(4)).direction();
            const double gap = std::max(std::abs(dot(front, ball)), std::abs(cross(front, ball))) - 0.0375;
            touching += gap < 0.025 ? 1 : 0;
            inside += gap < lab.field.ball_radius / 2 ? 1 : 0;
        }
    }
    EXPECT_GT(touching, 100);
    EXPECT_EQ(inside, 0);
}

TEST_F(League, ARobotThatIsTurnedOffStaysOffOverARestartUntilItIsTurnedOn) {
    start({.fira = true});
    client.send(commands, fira_replacement(1, true, 0.3, 0.3, 0, false).bytes);
    step(2);
    loop->rule({Ruling::Kind::restart});
    step(100);
    EXPECT_EQ(arena->truth().find({Team::yellow, 1}), nullptr);
    ASSERT_EQ(vision.latest().part(2).parts(2).size(), 2U);
    EXPECT_EQ(vision.latest().part(2).parts(2).back().whole(1), 2U);

    client.send(commands, fira_replacement(1, true, 0.3, 0.3, 0).bytes);
    step(2);
    loop->rule({Ruling::Kind::restart});
    step(2);
    EXPECT_NE(arena->truth().find({Team::yellow, 1}), nullptr);
    EXPECT_EQ(vision.latest().part(2).parts(2).size(), 3U);
}

TEST_F(League, RobotsWithHighTopsAreShownDrivenAndPlacedUnderTheClientsNumbers) {
    start({.fira = true});
    World world = arena->truth();
    world.robots = {
        {{{{-0.6, 0}}}, {Team::blue, 1}}, {{{{-0.4, 0.3}}}, {Team::blue, 4}}, {{{{-0.2, -0.3}}}, {Team::blue, 11}}};
    loop->apply(input::Place{world});
    step(3);
    const std::vector<Message> blue = vision.latest().part(2).parts(3);
    ASSERT_EQ(blue.size(), 3U);
    EXPECT_NEAR(blue[0].real(2), -0.4, 0.03);
    EXPECT_NEAR(blue[1].real(2), -0.6, 0.03);
    EXPECT_NEAR(blue[2].real(2), -0.2, 0.03);
    EXPECT_CONTAINS(told, "blue 11 is robot 2");

    client.send(commands, fira_command(2, false, 10, 10).bytes);
    step();
    EXPECT_EQ(wanted({Team::blue, 11}), (WheelSpeeds{0.2, 0.2}));
    loop->rule({Ruling::Kind::restart});
    client.send(placements, vss_placement(0, false, -0.5, -0.5).bytes);
    step();
    EXPECT_TRUE(stands_at({Team::blue, 4}, {-0.5, -0.5}, 0));
}

TEST(ClientNumbers, RiseWithTheTopsWhoeverIsSeenFirstAndASubstituteTakesTheFreeOne) {
    league::ClientNumbers numbers(3);
    const auto after_seeing = [&](const std::vector<int>& tops) {
        World world;
        for (const int top : tops) world.robots.push_back({{}, {Team::blue, top}});
        numbers.update(world);
        std::vector<int> by_number;
        for (RobotId id; id.number < 3; ++id.number) by_number.push_back(numbers.robot_for(id)->number);
        return by_number;
    };
    after_seeing({7, 9});
    EXPECT_EQ(after_seeing({5, 7, 9}), (std::vector{5, 7, 9}));
    EXPECT_EQ(after_seeing({7, 9}), (std::vector{5, 7, 9}));
    EXPECT_EQ(after_seeing({3, 5, 7, 9}), (std::vector{5, 7, 9}));
    EXPECT_EQ(after_seeing({3, 5, 7}), (std::vector{5, 7, 3}));
    EXPECT_EQ(numbers.name_for({Team::blue, 9}), std::nullopt);
}

TEST_F(League, UnderAnOutsideRefereeAClientsPlacementIsOverheardAndLeftToItsJudgement) {
    const auto play = [&] {
        start({.fira = true},
              {"network.referee=outside", "network.calls=224.5.23.2:10003", "network.placements=224.5.23.2:10004"});
        loop->rule({Ruling::Kind::hand_over});
        const auto send = [&](const config::Endpoint& to, const Message& message) {
            league::Sender(to, config::Reach::machine).send(message.bytes);
        };
        send(lab.network.calls, Message().whole(1, kick_off));
        ASSERT_TRUE(step_until([&] { return loop->referee().phase == Phase::placing; }));
        send(lab.network.placements, vss_placement(2, true, 0.2, 0));
        EXPECT_TRUE(step_until([&] {
            return loop->referee().line_up.find({Team::yellow, 2})->position == Vec2{0.2, 0};
        }));
    };
    if (!in_own_network(play)) GTEST_SKIP() << "only root can make a network namespace";
}

TEST_F(League, OurRefereesCallsGoOutAndAClientsPlacementIsTaken) {
    start({.fira = true}, {"side=right"});
    EXPECT_TRUE(hears(game_on));
    loop->rule({.kind = Ruling::Kind::restart, .restart = RestartKind::free_ball, .place = Vec2{0.3, 0.3}});
    ASSERT_TRUE(hears(free_ball));
    EXPECT_EQ(calls.latest().whole(3), 3U) << "the clients' field is turned";

    const Message robot = Message().whole(1, 2).real(2, 0.3).real(3, 0.4).real(4, 45);
    client.send(placements, Message().part(1, Message().whole(1, 1).part(2, robot)).bytes);
    EXPECT_TRUE(step_until([&] { return stands_at({Team::yellow, 2}, {-0.3, -0.4}, -135); }));
    EXPECT_TRUE(hears(game_on));

    loop->rule({Ruling::Kind::restart, Team::yellow, RestartKind::penalty});
    ASSERT_TRUE(hears(penalty));
    EXPECT_EQ(calls.latest().whole(2), 1U);
    loop->apply(input::Stop{});
    EXPECT_TRUE(hears(halt));
}

TEST_F(League, AClientThatStartsLateIsToldThatTheGameIsOn) {
    start({.fira = true});
    ASSERT_TRUE(hears(game_on));
    EXPECT_TRUE(step_until([&] { return calls.receive().value_or(Message{}).whole(1) == game_on; }));
}

TEST_F(League, AnOutsideRefereeIsObeyedAndGetsOurStrategysPlacement) {
    const auto chaser = make_built_in_strategy("chaser");
    Peer replacer;
    start({.fira = true},
          {"network.referee=outside", "network.calls=" + loopback(placements),
           "network.placements=" + loopback(replacer.port())},
          chaser.get());
    loop->rule({Ruling::Kind::hand_over});
    const auto call = [&](Foul kind, int colour, Phase phase) {
        client.send(placements, Message().whole(1, kind).whole(2, colour).whole(5, 2).bytes);
        return step_until([&] { return loop->referee().phase == phase; });
    };
    ASSERT_TRUE(call(halt, 2, Phase::halted));
    EXPECT_EQ(wanted({Team::yellow, 1}), WheelSpeeds{});
    EXPECT_EQ(loop->referee().period, Period::second_half);

    ASSERT_TRUE(call(penalty, 1, Phase::placing));
    ASSERT_TRUE(step_until([&] { return replacer.latest().has(1); }));
    EXPECT_EQ(replacer.latest().part(1).whole(1), 1U);
    EXPECT_EQ(replacer.latest().part(1).parts(2).size(), 3U);
    step(200);
    EXPECT_EQ(loop->referee().phase, Phase::placing) << "only its whistle starts play";
    EXPECT_NEAR(arena->truth().ball->position.x, -0.375, 0.001);

    ASSERT_TRUE(call(game_on, 2, Phase::playing));
    step(5);
    EXPECT_NE(wanted({Team::yellow, 1}), WheelSpeeds{});
}

class ManualReferee : public League {
protected:
    void SetUp() override {
        start({.fira = true}, {"network.referee=outside", "network.calls=" + loopback(placements),
                               "network.placements=" + loopback(calls.port())});
        loop->rule({Ruling::Kind::hand_over});
    }

    /// Loopback delivers a datagram before `send` returns.
    Phase after(const std::string& bytes) {
        client.send(placements, bytes);
        step(2);
        return loop->referee().phase;
    }

    /// A call as protobuf writes it, with no field that is zero, and then cut at its first zero byte.
    static std::string cut(Foul kind, std::uint64_t colour, double time, std::uint64_t quadrant = 0) {
        Message call;
        if (kind != 0) call.whole(1, kind);
        if (colour != 0) call.whole(2, colour);
        if (quadrant != 0) call.whole(3, quadrant);
        const std::string bytes = call.real(4, time).whole(5, 1).bytes;
        return bytes.substr(0, bytes.find('\0'));
    }
};

TEST_F(ManualReferee, CallsThatAreCutInTheirTimestampAreObeyed) {
    ASSERT_EQ(cut(stop, 2, 12.5), "\x08\x05\x10\x02\x21");
    for (const double time : {12.5, std::bit_cast<double>(0x4029'0000'00AA'BBCCU), 12.3}) {
        for (const Foul hold : {stop, halt}) {
            EXPECT_EQ(after(cut(hold, 2, time)), Phase::halted);
            EXPECT_EQ(after(cut(game_on, 0, time)), Phase::playing);
        }
    }
    ASSERT_EQ(after(cut(penalty, 1, 12.5)), Phase::placing);
    EXPECT_EQ(loop->referee().call->team, Team::yellow);
    ASSERT_EQ(after(cut(free_ball, 2, 12.5, 3)), Phase::placing);
    EXPECT_TRUE(loop->referee().call->ball.x < 0 && loop->referee().call->ball.y < 0);
}

TEST_F(ManualReferee, ACallThatCannotBeReadMayStopPlayButNeverStartsIt) {
    const std::vector<std::string> stops{"\x08", "\x08\x05\x10", "\x08\x07\x10\x09", "\x08\x03\x10\x02\x18", "\x08\x09",
                                         "!"};
    for (const std::string& bytes : stops) {
        ASSERT_EQ(after(cut(game_on, 2, 1)), Phase::playing);
        EXPECT_EQ(after(bytes), Phase::halted) << testing::PrintToString(bytes);
    }
    const std::string placement = Message().part(1, Message().whole(1, 1)).bytes;
    for (const std::string& bytes : std::vector<std::string>{"", "\x08\x06\x10", "\x08\x06\xFF\xFF", "!hello",
                                                             placement, "\x08\x06\x10\x09\x21", "\x08\x04\x10"}) {
        EXPECT_EQ(after(bytes), Phase::halted) << testing::PrintToString(bytes);
    }
}

TEST_F(ManualReferee, AStopThatIsSaidAgainStopsPlayThatWentOnByHand) {
    const std::string whole = Message().whole(1, stop).bytes;
    ASSERT_EQ(after(whole), Phase::halted);
    loop->rule({Ruling::Kind::resume});
    EXPECT_EQ(after(whole), Phase::halted);
}

TEST_F(League, TwoSimurosotClientsGetASideEachAndDriveOnlyTheirOwn) {
    start({.simurosot = true}, {"field=simurosot-11", "simurosot.top_speed=1"});
    Peer second;
    const auto join = [&](const Peer& peer, const std::string& name) {
        peer.send(commands, "(init " + name + " (version 4.00))");
        std::optional<Message> answer;
        step_until([&] { return (answer = peer.receive()).has_value(); });
        return answer.value_or(Message{}).bytes.substr(0, 7);
    };
    EXPECT_EQ(join(client, std::string(200, 'A')), "(init l");
    EXPECT_EQ(join(second, std::string(200, 'B')), "(init r");

    ASSERT_TRUE(step_until([&] { return second.latest().bytes.starts_with("(see "); }));
    const std::string see = second.latest().bytes;
    EXPECT_LE(see.size(), 1500U);
    EXPECT_EQ(see.back(), '\0');
    const auto x_of = [&](const std::string& thing) { return std::stoi(see.substr(see.find(thing) + thing.size())); };
    EXPECT_NEAR(x_of("((ball) "), 515, 2);
    EXPECT_LT(x_of("A 11) "), 103) << "the left keeper is in its goal area";
    EXPECT_GT(x_of("B 22) "), 927);

    client.send(commands, "((player right 1) 127 127)");
    second.send(commands, "((player right 2) 0 0) ((player right 11) -127 -127)");
    EXPECT_TRUE(step_until([&] { return wanted({Team::yellow, 0}) == WheelSpeeds{-1, -1}; }));
    EXPECT_EQ(wanted({Team::yellow, 1}), WheelSpeeds{});
    client.send(commands, "((player left 1) nan 3)");
    EXPECT_TRUE(step_until([&] { return told.find("malformed") != std::string::npos; }));
}

TEST_F(League, SslVisionIsPublishedInMillimetresWithEveryRequiredField) {
    const auto still = make_built_in_strategy("still");
    start({.ssl_vision = true}, {}, still.get());
    ASSERT_TRUE(eventually([&] { return vision.latest().has(1); }));
    const Message frame = vision.latest().part(1);
    for (const int field : {1, 2, 3, 4}) EXPECT_TRUE(frame.has(field)) << field;
    for (const int field : {1, 3, 4, 6, 7}) EXPECT_TRUE(frame.part(5).has(field) && frame.part(6).has(field)) << field;
    const Message yellow = frame.parts(6).at(1);
    const Pose truth = arena->truth().find({Team::yellow, static_cast<int>(yellow.whole(2))})->pose;
    EXPECT_NEAR(yellow.single(3), 1000 * truth.position.x, 5);
    EXPECT_NEAR(yellow.single(4), 1000 * truth.position.y, 5);
}

TEST_F(League, SslVisionsFirstFrameIsReadWithTheMostConfidentOfEachThing) {
    league::SslVisionReceiver receiver({{127, 0, 0, 1}, static_cast<std::uint16_t>(commands)}, {});
    const auto at = [](float confidence, float x) {
        return Message().single(1, confidence).single(3, x).single(4, 100);
    };
    Message frame = Message().whole(1, 0).real(2, 0).part(5, at(0.2F, 0)).part(5, at(0.9F, 250)).part(5, at(1, NAN));
    frame.part(7, at(0.5F, 0).whole(2, 1).single(5, 0))
        .part(7, at(0.8F, -500).whole(2, 1).single(5, 1))
        .part(6, at(1, 600));
    client.send(commands, Message().part(1, frame).bytes);
    const Observation* seen = receiver.next(Seconds(60));
    ASSERT_NE(seen, nullptr);
    EXPECT_EQ(seen->ball, (Vec2{0.25, 0.1}));
    ASSERT_EQ(seen->robots.size(), 1U);
    EXPECT_EQ(seen->robots[0].id, (RobotId{Team::blue, 1}));
    EXPECT_EQ(seen->robots[0].pose, (Pose{{-0.5, 0.1}, Angle::from_radians(1)}));
    EXPECT_EQ(seen->unidentified, (std::vector{Vec2{0.6, 0.1}}));
    EXPECT_EQ(receiver.drops().take_warnings().size(), 1U);
}

TEST_F(League, ADatagramWithCommandsForHundredsOfRobotsIsDroppedWhole) {
    start({.fira = true});
    const auto commands_for = [](int robots, double speed) {
        std::string bytes;
        for (int robot = 0; robot < robots; ++robot) bytes += fira_command(1, false, speed, speed).bytes;
        return bytes;
    };
    client.send(commands, commands_for(256, 10));
    EXPECT_TRUE(step_until([&] { return wanted({Team::blue, 1}).left > 0; }));
    client.send(commands, commands_for(257, -10));
    EXPECT_TRUE(step_until([&] { return told.find("oversized") != std::string::npos; }));
    EXPECT_GE(wanted({Team::blue, 1}).left, 0);
}

TEST_F(League, ARobotThatFirasimListsTwiceIsSeenOnceAndNothingOutsideTheWallsIs) {
    const auto robot_at = [](double x) { return Message().whole(1, 1).real(2, x); };
    const std::string frame = Message()
                                  .part(2, Message()
                                               .part(1, Message().real(2, 0.9))
                                               .part(3, robot_at(1.2))
                                               .part(3, robot_at(0.25))
                                               .part(3, robot_at(0.5)))
                                  .bytes;
    const std::jthread firasim([&](const std::stop_token& stop) {
        for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(5)))
            client.send(commands, frame);
    });
    const auto at = [](int port) { return config::Endpoint{{127, 0, 0, 1}, static_cast<std::uint16_t>(port)}; };
    league::FiraArena theirs({}, {at(commands), at(vision.port())}, config::Reach::machine);
    const Observation* seen = nullptr;
    ASSERT_TRUE(eventually([&] { return (seen = theirs.observe().observation) != nullptr; }));
    ASSERT_EQ(seen->robots.size(), 1U);
    EXPECT_EQ(seen->robots[0].pose.position.x, 0.25);
    EXPECT_EQ(seen->ball, std::nullopt);
}

TEST(StreamClock, FollowsTheSendersStampsAndFallsBackOnArrival) {
    league::StreamClock clock;
    const auto time_of = [&](double stamp, double arrival) {
        return clock.time_of(Seconds(stamp), Seconds(arrival)).count();
    };
    EXPECT_EQ(time_of(100, 5), 0);
    EXPECT_NEAR(time_of(100.02, 5.03), 0.02, 1e-9);
    EXPECT_NEAR(time_of(0, 5.04), 0.03, 1e-9) << "the sender restarted";
    EXPECT_NEAR(time_of(0, 5.06), 0.05, 1e-9) << "it sends no stamps";
}

TEST(NetworkSettings, CommandPortsAreOnLoopbackAndABadAddressIsNamed) {
    const config::NetworkSettings network = config::load_lab("").network;
    EXPECT_EQ(name(network.fira.commands), "127.0.0.1:20011");
    EXPECT_EQ(name(network.simurosot), "127.0.0.1:6000");
    for (const std::string address : {"here:1", "1.2.3.4", "1.2.3.4:", "1.2.3.4:70000", "1.2.3.4:1x"}) {
        EXPECT_CONTAINS(error_of([&] { config::load_lab("", {"network.calls='" + address + "'"}); }),
                        "network.calls is");
    }
}

}  // namespace
}  // namespace mirobridge::test
