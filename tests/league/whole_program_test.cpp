#include <gtest/gtest.h>
#include <net/if.h>
#include <netinet/in.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <thread>

#include "peer.hpp"
#include "tests/lab/twin_process.hpp"
#include "tests/radio/far_end.hpp"
#include "tools/app/league/udp.hpp"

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
    const TwinProcess twin(folder, 1, {"--ball", "absent"});
    const auto spin_one_and_replace_another = [&](const Message& /*environment*/) {
        client.send(commands, fira_replacement(2, false, 0, 0.4, 0).bytes);
        client.send(commands, fira_command(1, false, 15, 0).bytes);
    };
    Process disarmed(run_serving({twin.lab_file(), "--mode", "real", "--seconds", "1.5"}));
    EXPECT_EQ(answer_frames(disarmed, spin_one_and_replace_another), 0) << disarmed.errors();
    EXPECT_CONTAINS(disarmed.errors(), "The client of blue is heard");
    EXPECT_EQ(path_length(twin.truth("blue 1")), 0);

    Process armed(run_serving({twin.lab_file(), "--mode", "real", "--arm", "--seconds", "2"}));
    EXPECT_EQ(answer_frames(armed, spin_one_and_replace_another), 0) << armed.errors();
    EXPECT_GT(path_length(twin.truth("blue 1")), 0.05);
    EXPECT_EQ(path_length(twin.truth("blue 2")), 0);
}

TEST_F(Served, APortThatIsTakenIsNamedWithItsKey) {
    commands = calls.port();
    const Outcome outcome = run_mirobridge(run_serving({}));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_CONTAINS(outcome.errors, "change network.fira.commands");
}

TEST_F(Served, OurStrategyScoresInAnotherSimulatorThatSpeaksFirasimsProtocol) {
    const std::string frames = loopback(Peer().port());
    // A second mirobridge plays the part of FIRASim.
    std::vector<std::string> words = run_serving({"--opponent", "still"});
    words.insert(words.end(), {"--set", "network.fira.vision=" + frames, "--set", "network.lockstep=true"});
    const Process simulator(words);
    const Process run({"run", "--headless", "--set", "network.simulator=firasim", "--set",
                       "network.firasim.vision=" + frames, "--set", "network.firasim.commands=" + loopback(commands)});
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

/// Moves this thread to a network of its own, which has only loopback.
bool enter_own_network() {
    if (::unshare(CLONE_NEWNET) != 0) return false;
    ifreq request{};
    std::ranges::copy(std::string_view("lo"), request.ifr_name);
    request.ifr_flags = IFF_UP | IFF_MULTICAST;
    return ::ioctl(league::Socket().descriptor(), SIOCSIFFLAGS, &request) == 0;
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
    std::optional<std::pair<int, int>> hops;
    std::thread([&] {
        if (enter_own_network())
            hops = {hops_of_multicast(config::NetworkSettings().reach), hops_of_multicast(league::Reach::lan)};
    }).join();
    if (!hops) GTEST_SKIP() << "only root can make a network namespace";
    EXPECT_EQ(*hops, std::pair(0, 1));
}

}  // namespace
}  // namespace mirobridge::test
