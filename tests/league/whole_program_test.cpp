#include <gtest/gtest.h>
#include <netinet/in.h>

#include <csignal>
#include <thread>

#include "peer.hpp"
#include "tests/lab/twin_process.hpp"
#include "tests/radio/far_end.hpp"
#include "tools/app/league/udp.hpp"
#include "tools/app/runtime/roster.hpp"

namespace mirobridge::test {
namespace {

class Served : public testing::Test {
protected:
    /// `run`, serving FIRASim's protocol to `client`.
    std::vector<std::string> run_serving(std::vector<std::string> words) const {
        words.insert(words.begin(), {"run", "--headless", "--serve", "fira"});
        for (const std::string& setting :
             {"fira.vision=" + loopback(client.port()), "fira.commands=" + loopback(commands),
              "calls=" + loopback(calls.port()), "placements=" + loopback(placements)}) {
            words.insert(words.end(), {"--set", "network." + setting});
        }
        return words;
    }

    /// Answers every frame until the run ends. Returns its exit status.
    int answer_frames(Process& run, const std::function<void(const Message& environment)>& answer) const {
        eventually(
            [&] {
                while (const std::optional<Message> environment = client.receive()) answer(*environment);
                return run.has_exited();
            },
            600);
        return run.wait();
    }

    Scratch folder;
    Peer client;
    Peer calls;
    int commands = Peer().port();
    int placements = Peer().port();
};

TEST_F(Served, AClientMovesRealRobotsOnlyWhenArmedAndNeverByAReplacement) {
    constexpr double settling = 1e-4;  // m that a rigid body creeps as it comes to rest
    const TwinProcess twin(folder, 1, {"--ball", "absent"});
    const auto spin_one_and_replace_another = [&](const Message& /*environment*/) {
        client.send(commands, fira_replacement(2, false, 0, 0.4, 0).bytes);
        client.send(commands, fira_command(1, false, 15, 0).bytes);
    };
    Process disarmed(run_serving({twin.lab_file(), "--mode", "real", "--seconds", "1.5"}));
    EXPECT_EQ(answer_frames(disarmed, spin_one_and_replace_another), 0) << disarmed.errors();
    EXPECT_CONTAINS(disarmed.errors(), "The client of blue is heard");
    EXPECT_LT(path_length(twin.truth("blue 1")), settling);

    Process armed(run_serving({twin.lab_file(), "--mode", "real", "--arm", "--seconds", "2"}));
    EXPECT_EQ(answer_frames(armed, spin_one_and_replace_another), 0) << armed.errors();
    EXPECT_GT(path_length(twin.truth("blue 1")), 0.05);
    EXPECT_LT(path_length(twin.truth("blue 2")), settling);
}

/// A client that resets the field and steps it, as one that trains a policy does.
class Stepped : public Served {
protected:
    void start(std::vector<std::string> words = {}) {
        words.insert(words.end(), {"--set", "network.lockstep=true", "--record", folder.path("run.mcap")});
        run.emplace(run_serving(words));
        next_frame();
        // Frames have queued up, so it skips to the one that shows where it has put the ball.
        for (int round = 1; round <= 10; ++round) {
            const double x = 0.01 * round;
            for (Message frame = step(fira_ball(x, 0.5)); frame.part(1).real(1) != x;) frame = next_frame();
        }
    }

    Message next_frame() const {
        std::optional<Message> environment;
        if (!eventually([&] { return (environment = client.receive()).has_value(); }))
            throw std::runtime_error("no frame came: " + run->errors());
        return environment->part(2);
    }

    Message step(const Message& replacement = {}) const {
        sender->send(commands, fira_command(0, false, 0, 0).bytes + replacement.bytes);
        return next_frame();
    }

    std::optional<Peer> sender{std::in_place};
    std::optional<Process> run;
};

TEST_F(Stepped, TheFrameThatAnswersAReplacementShowsItEvenWithNoCommands) {
    start();
    const Message frame = step({fira_ball(0.3, -0.2, 1).bytes + fira_replacement(1, true, 0.5, 0.25, 0).bytes});
    EXPECT_EQ(frame.part(1).real(2), -0.2);
    EXPECT_EQ(frame.part(1).real(4), 1);
    EXPECT_NEAR(frame.parts(2).at(1).real(3), 0.25, 1e-9);
    EXPECT_NEAR(step().part(1).real(2), -0.2, 0.03) << "the simulator has it too";

    sender->send(commands, fira_replacement(1, true, 0.5, 0.25, 0, false).bytes);
    EXPECT_EQ(next_frame().parts(2).size(), 2U);
    run->signal(SIGINT);
    run->wait();
    EXPECT_CONTAINS(run_mirobridge({"replay", folder.path("run.mcap")}).output, "identical commands");
}

TEST_F(Stepped, APausedClientIsWaitedForAndOneThatHasEndedIsNot) {
    start();
    ASSERT_TRUE(eventually([&] { return run->errors().find("client that has paused") != std::string::npos; }));
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    EXPECT_FALSE(client.receive());
    step();
    sender.reset();
    EXPECT_TRUE(next_frame().has(1));
}

TEST_F(Stepped, WithNoRefereeThereAreNoCallsAndNoKickOffs) {
    start({"--set", "network.referee=none"});
    step(fira_ball(0.73, 0.15, 0.3));
    for (int frame = 0; frame < 30; ++frame) step();
    EXPECT_GT(step().part(1).real(1), 0.7);
    EXPECT_TRUE(eventually([&] { return run->errors().find("Goal for blue") != std::string::npos; }));
    EXPECT_FALSE(calls.receive());
}

TEST_F(Served, APortThatIsTakenIsNamedWithItsKey) {
    commands = calls.port();
    const Outcome outcome = run_mirobridge(run_serving({}));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_CONTAINS(outcome.errors, "change network.fira.commands");
}

/// A second mirobridge plays the part of FIRASim.
class AsFirasim : public Served {
protected:
    Process start_simulator(const std::string& physics) const {
        std::vector<std::string> words = run_serving({"--opponent", "still", "--set", "physics=" + physics});
        words.insert(words.end(), {"--set", "network.fira.vision=" + frames, "--set", "network.lockstep=true"});
        return Process(words);
    }

    std::string frames = loopback(Peer().port());
    std::string lab =
        folder.write("lab.yaml", "network:\n  simulator: firasim\n  referee: none\n  firasim: {vision: \"" + frames +
                                     "\", commands: \"" + loopback(commands) + "\"}\n");
};

TEST_F(AsFirasim, CalibratePlayMeasuresRobotsThatDifferFromThePreset) {
    const Process simulator = start_simulator(folder.write("other.yaml", "like: firasim\nrobot: {track: 0.088}\n"));
    const std::string game = folder.path("game.mcap");
    const Outcome run = run_mirobridge({"run", lab, "--headless", "--seconds", "60", "--record", game});
    ASSERT_EQ(run.status, 0) << run.errors;
    const Outcome refit = run_mirobridge({"calibrate", "play", game, "--lab", lab});
    ASSERT_EQ(refit.status, 0) << refit.errors;
    EXPECT_CONTAINS(refit.output, "the robots: fitted to");
    EXPECT_NEAR(runtime::make_roster(config::load_lab(lab)).setup.bodies[RobotId{}].model.track, 0.088, 0.003);
}

TEST_F(AsFirasim, OurStrategyScoresInAnotherSimulatorThatSpeaksFirasimsProtocol) {
    const Process simulator = start_simulator("firasim");
    const Process run({"run", lab, "--headless"});
    EXPECT_TRUE(eventually([&] { return simulator.errors().find("Goal for blue") != std::string::npos; }, 300))
        << simulator.errors() << run.errors();
}

TEST_F(Served, SslVisionPacketsTakeThePlaceOfTheCameraAndTheirEndIsAFault) {
    const std::string packets = loopback(Peer().port());
    FarEnd robots("team-int8", {0, 1, 2});
    std::optional<Process> vision(std::vector<std::string>{"run", "--headless", "--strategy", "still", "--opponent",
                                                           "still", "--serve", "ssl-vision", "--set",
                                                           "network.ssl_vision=" + packets});
    const Scratch recordings;
    const Process run({"run", "--mode", "real", "--arm", "--headless", "--strategy", "chaser", "--set",
                       "recording.folder=" + recordings.path(), "--set", "camera.source=ssl-vision://" + packets,
                       "--set", "radio.format=team-int8", "--set", "radio.port=" + robots.link().port});
    ASSERT_TRUE(eventually([&] { return robots.ever_moved(); })) << run.errors();
    vision.reset();
    EXPECT_TRUE(
        eventually([&] { return run.errors().find(packets + ": the camera has stalled") != std::string::npos; }));
    EXPECT_TRUE(eventually([&] { return !robots.is_moving(1) && !robots.is_moving(2); }));
}

/// How many more hops a datagram to a group may make, as a listener on the same machine gets it.
int hops_of_multicast(league::Reach reach) {
    const league::Endpoint group{{224, 5, 23, 2}, 10003};
    league::Drops drops;
    const league::Listener listener(group, reach, "calls", "key", drops);
    const int yes = 1;
    ::setsockopt(listener.socket().descriptor(), IPPROTO_IP, IP_RECVTTL, &yes, sizeof yes);
    league::Sender(group, reach).send("call");
    league::await_datagram(std::array{&listener}, Seconds(60));

    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
    msghdr message{.msg_control = control.data(), .msg_controllen = control.size()};
    if (::recvmsg(listener.socket().descriptor(), &message, 0) < 0) return -1;
    return *reinterpret_cast<const int*>(CMSG_DATA(CMSG_FIRSTHDR(&message)));
}

TEST(Multicast, StaysOnThisMachineUnlessTheUserSaysOtherwiseAndWorksWithNoNetwork) {
    std::pair<int, int> hops;
    const auto measure = [&] {
        hops = {hops_of_multicast(config::NetworkSettings().reach), hops_of_multicast(league::Reach::lan)};
    };
    if (!in_own_network(measure)) GTEST_SKIP() << "only root can make a network namespace";
    EXPECT_EQ(hops, std::pair(0, 1));
}

TEST(Multicast, WhereItCannotWorkTheCureIsPrinted) {
    for (const bool loopback_is_up : {true, false}) {
        Outcome outcome;
        const auto serve = [&] {
            outcome = run_mirobridge({"run", "--headless", "--serve", "fira", "--seconds", "0.1"});
        };
        if (!in_own_network(serve, loopback_is_up)) GTEST_SKIP() << "only root can make a network namespace";
        EXPECT_EQ(outcome.status, loopback_is_up ? 0 : 1);
        EXPECT_CONTAINS(outcome.errors, "sudo ip route add 224.0.0.0/4 dev lo");
    }
}

}  // namespace
}  // namespace mirobridge::test
