#include <gtest/gtest.h>

#include <csignal>

#include "peer.hpp"
#include "tests/support/process.hpp"

namespace mirobridge::test {
namespace {

/// The program with `network.simulator: firasim`, against a stand-in for FIRASim in which nothing moves by itself.
class InFirasim : public testing::Test {
protected:
    void start(std::vector<std::string> words, int calls_port, int placements_port) {
        words.insert(words.begin(), {"run", "--headless", "--strategy", "chaser", "--record", folder.path("run.mcap")});
        for (const std::string& setting :
             {std::string("simulator=firasim"), "firasim.vision=" + loopback(frames),
              "firasim.commands=" + loopback(firasim.port()), "calls=" + loopback(calls_port),
              "placements=" + loopback(placements_port)}) {
            words.insert(words.end(), {"--set", "network." + setting});
        }
        run.emplace(words);
    }

    /// Sends frames, and notes what comes back, until `done`.
    bool play_until(const std::function<bool()>& done) {
        return eventually([&] {
            Message frame = Message().part(1, Message().real(1, ball_x));
            for (int id = 0; id < 3; ++id) {
                frame.part(2, Message().whole(1, id).real(2, 0.3).real(3, 0.3 * (id - 1)));
                frame.part(3, Message().whole(1, id).real(2, -0.3).real(3, 0.3 * (id - 1)));
            }
            firasim.send(frames, Message().whole(1, milliseconds += 16).part(2, frame).bytes);
            while (const std::optional<Message> packet = firasim.receive()) note(*packet);
            return done();
        });
    }

    bool play_cycles(int cycles) {
        return play_until([&, end = blue_commands + 3 * cycles] { return blue_commands >= end; });
    }
    bool has_said(const std::string& text) const { return run->errors().find(text) != std::string::npos; }

    void expect_replay_to_agree() {
        run->signal(SIGINT);
        run->wait();
        EXPECT_CONTAINS(run_mirobridge({"replay", folder.path("run.mcap")}).output, "identical commands");
    }

    Scratch folder;
    Peer firasim;
    Peer other_program;
    int frames = Peer().port();
    int our_port = Peer().port();
    std::optional<Process> run;
    double ball_x = 0;
    int blue_commands = 0;
    int yellow_commands = 0;
    int replacements = 0;
    std::optional<Message> replacement;

private:
    void note(const Message& packet) {
        if (packet.has(2)) {
            replacement = packet.part(2);
            ++replacements;
        }
        if (!packet.has(1)) return;
        for (const Message& command : packet.part(1).parts(1))
            ++(command.whole(2) == 1 ? yellow_commands : blue_commands);
    }

    std::uint64_t milliseconds = 0;
};

TEST_F(InFirasim, ItsOwnClientsGetOurCallsAndTheirPlaces) {
    const std::string rules = folder.write("rules.yaml", "restarting: {least_pause: 2}");
    start({"--rules", rules}, other_program.port(), our_port);
    ASSERT_TRUE(play_until([&] { return other_program.latest().whole(1) == kick_off; })) << run->errors();
    other_program.send(our_port, vss_placement(1, true, 0.4, -0.5).bytes);
    ASSERT_TRUE(play_until([&] { return other_program.latest().whole(1) == game_on; }));
    const Message yellow_1 = replacement.value().parts(2).at(4).part(1);
    EXPECT_EQ(std::pair(yellow_1.real(2), yellow_1.real(3)), std::pair(0.4, -0.5));
    EXPECT_TRUE(play_until([&] { return other_program.receive().has_value(); }))
        << "again, for a client that starts late";
    EXPECT_EQ(yellow_commands, 0);
    expect_replay_to_agree();
}

TEST_F(InFirasim, BlueIsOnItsLeftWhateverTheLabSaysAndAfterHalfTime) {
    const std::string rules = folder.write("rules.yaml", "half: 1\nhalf_time: 0\n");
    start({"--rules", rules, "--set", "side=right"}, other_program.port(), our_port);
    for (const std::uint64_t half : {1, 2}) {
        ASSERT_TRUE(play_until([&] {
            const Message& call = other_program.latest();
            return call.whole(1) == game_on && call.whole(5) == half;
        })) << run->errors();
        for (const Message& robot : replacement.value().parts(2))
            EXPECT_EQ(robot.part(1).real(2) > 0, robot.whole(5) == 1) << "half " << half;
    }
    expect_replay_to_agree();
}

TEST_F(InFirasim, ARobotThatSlidesOffItsPlaceIsPutBackUntilTheWhistle) {
    start({"--rules", folder.write("rules.yaml", "restarting: {least_pause: 2}")}, other_program.port(), our_port);
    ASSERT_TRUE(play_until([&] { return other_program.latest().whole(1) == game_on; })) << run->errors();
    EXPECT_GT(replacements, 50) << "nothing stays in its place here";
    ASSERT_TRUE(play_cycles(20));
    const int at_whistle = replacements;
    ASSERT_TRUE(play_cycles(20));
    EXPECT_EQ(replacements, at_whistle);
}

TEST_F(InFirasim, AServedTeamIsCommandedOnlyOnceAClientOfOursIsHeard) {
    const int commands = Peer().port();
    start({"--serve", "fira", "--set", "network.fira.vision=" + loopback(other_program.port()), "--set",
           "network.fira.commands=" + loopback(commands)},
          other_program.port(), our_port);
    ASSERT_TRUE(play_cycles(10)) << run->errors();
    EXPECT_EQ(yellow_commands, 0);
    other_program.send(commands, fira_command(1, true, 5, 5).bytes);
    EXPECT_TRUE(play_until([&] { return yellow_commands > 0; }));
}

TEST_F(InFirasim, AnOutsideRefereeAlonePlacesThingsAndItsKickOffIsAGoal) {
    start({"--set", "network.referee=outside"}, our_port, other_program.port());
    const auto call = [&](Foul kind, int colour) {
        other_program.send(our_port, Message().whole(1, kind).whole(2, colour).whole(5, 1).bytes);
        return play_cycles(40);
    };
    ball_x = 0.74;
    ASSERT_TRUE(play_cycles(1)) << run->errors();
    ASSERT_TRUE(call(game_on, 2) && call(kick_off, 1) && call(stop, 2) && call(game_on, 2));
    EXPECT_TRUE(play_until([&] { return has_said("blue 1, yellow 0"); })) << run->errors();
    EXPECT_TRUE(other_program.latest().has(1)) << "our places go to the referee";
    EXPECT_FALSE(replacement);
    expect_replay_to_agree();
}

}  // namespace
}  // namespace mirobridge::test
