#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>
#include <filesystem>
#include <latch>

#include "take.hpp"
#include "tests/lab/twin_process.hpp"
#include "tools/app/recording/kept_runs.hpp"
#include "tools/app/recording/mcap_reader.hpp"
#include "tools/app/recording/playback.hpp"
#include "tools/app/recording/replay.hpp"

namespace mirobridge::test {
namespace {

namespace fs = std::filesystem;
using recording::Playback;

class Recording : public testing::Test {
protected:
    config::Lab lab_that_keeps(int megabytes) const {
        return config::load_lab("",
                                {"recording.folder=" + folder.path(), "recording.keep=" + std::to_string(megabytes)});
    }

    bool reaches(Seconds time) const {
        return eventually([&] {
            Seconds end{};
            error_of([&] { end = Playback(file).end(); });
            return end >= time;
        });
    }

    Scratch folder;
    std::string file = folder.path("match.mcap");
};

/// Lowers the largest file that a process can write, for those that start while this lives.
class SmallDisk {
public:
    explicit SmallDisk(rlim_t bytes) {
        ::getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{bytes, before_.rlim_max};
        ::setrlimit(RLIMIT_FSIZE, &limit);
    }
    SmallDisk(const SmallDisk&) = delete;
    SmallDisk& operator=(const SmallDisk&) = delete;
    ~SmallDisk() { ::setrlimit(RLIMIT_FSIZE, &before_); }

private:
    rlimit before_{};
};

TEST_F(Recording, AKilledRunReplaysAndNoChunkHeldBackASecond) {
    Process run({"run", "--headless", "--record", file});
    ASSERT_TRUE(reaches(Seconds(1.5)));
    run.signal(SIGKILL);
    run.wait();
    const Outcome outcome = run_mirobridge({"replay", file});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_CONTAINS(outcome.errors, "cut short");
    EXPECT_GE(number_after(outcome.output, "identical commands in all"), 90);
    const recording::mcap::Reader reader(file);
    for (const auto& chunk : reader.chunks()) EXPECT_LT(chunk.end - chunk.start, 600'000'000);
}

TEST_F(Recording, TheLastCyclesReachTheFileThoughTheLoopHangs) {
    const Take take = play({.duration = Seconds(0.2)});
    recording::Recorder recorder(config::load_lab(""), {file});
    for (const Moment& moment : take) recorder.record(moment.cycle, moment.status);
    EXPECT_TRUE(reaches(Seconds(take[take.size() - 2].status.world().time() - 1e-6)));
}

TEST_F(Recording, OnAFullDiskTheRobotsPlayOnAndWhatWasWrittenReplays) {
    const TwinProcess twin(folder, 1);
    const rlim_t room = fs::file_size(folder.path("lab.calibration.yaml")) + 100'000;
    Outcome played;
    {
        const SmallDisk disk(room);
        played = twin.run("real", 6, {"--strategy", "chaser", "--record", file});
    }
    EXPECT_EQ(played.status, 1) << played.errors;
    EXPECT_CONTAINS(played.output, "after 6.0 s");
    EXPECT_CONTAINS(played.errors, "Some of this run is not recorded: " + file);
    double travelled = 0;
    for (const char* robot : {"blue 0", "blue 1", "blue 2"}) {
        const std::vector<Pose> path = twin.truth(robot);
        ASSERT_GE(path.size(), 360);
        travelled += path_length({path.begin() + 240, path.begin() + 360});
    }
    EXPECT_GT(travelled, 0.1);

    const recording::ReplayResult result = recording::replay(file);
    EXPECT_FALSE(result.difference);
    EXPECT_GT(result.time, Seconds(0.5));
    EXPECT_LT(result.time, Seconds(3));
    EXPECT_FALSE(result.warnings.empty());
}

TEST_F(Recording, AWriterThatIsStuckCostsCyclesAndNeverHoldsTheLoop) {
    const Moment moment = play({.duration = Seconds(0.2)})[5];
    // The folder cannot be made, and the writer then sticks in its warning.
    const config::Lab lab = config::load_lab("", {"recording.folder=" + folder.write("a-file", "") + "/runs"});
    std::latch stuck(1);
    std::latch freed(1);
    std::string warning;
    const auto stick = [&](const std::string& text) {
        warning = text;
        stuck.count_down();
        freed.wait();
    };
    recording::Recorder recorder(lab, {.warn = stick});
    recorder.record(moment.cycle, moment.status);
    stuck.wait();
    for (int cycle = 0; cycle < 5000; ++cycle) recorder.record(moment.cycle, moment.status);
    freed.count_down();
    EXPECT_TRUE(recorder.finish());
    EXPECT_CONTAINS(warning, "a-file/runs");
    EXPECT_CONTAINS(warning, "play goes on");
}

TEST_F(Recording, ARealRunIsKeptUnaskedInPartsThatReplayAsOne) {
    const TwinProcess twin(folder, 1);
    const Outcome played = twin.run("real", 5, {"--set", "recording.keep=3"});
    EXPECT_CONTAINS(played.errors, "lab.recordings, which keeps the last 3 MB");
    const std::vector<recording::KeptFile> parts = recording::kept_recordings(config::load_lab(twin.lab_file()));
    ASSERT_GE(parts.size(), 2);
    const recording::ReplayResult result = recording::replay(parts.front().path);
    EXPECT_FALSE(result.difference);
    EXPECT_GE(result.cycles, 300);

    fs::remove(parts.back().path);
    EXPECT_CONTAINS(error_of([&] { recording::replay(parts.front().path); }), "an earlier part is not beside it");
    EXPECT_EQ(Playback(parts.front().path).at(Seconds(5)).world().robots_size(), 6);
}

Take minute_on_the_field(bool armed) {
    const Take second = play({.duration = Seconds(1)});
    Take take;
    for (int cycle = 0; cycle < 60 * 60; ++cycle) {
        stored::Status& status = take.emplace_back(second[cycle % 60]).status;
        status.mutable_world()->set_time(cycle / 60.0);
        status.set_mode("real");
        for (stored::RobotStatus& robot : *status.mutable_robots()) robot.set_real(true);
        if (armed) status.set_arming("armed");
    }
    return take;
}

TEST_F(Recording, ARunThatIsNeverArmedPushesOutNoMatchNorWhatItsReplayNeeds) {
    const std::string before = folder.write("2026-01-02_03.04.05-1-idle.mcap", std::string(100'000, 'x'));
    const std::string match = folder.write("2026-01-02_03.04.05-2.mcap", std::string(750'000, 'x'));
    const std::string idle = folder.write("2026-01-03_03.04.05-1-idle.mcap", std::string(100'000, 'x'));
    ASSERT_EQ(record(minute_on_the_field(false), "", lab_that_keeps(1)), std::nullopt);
    EXPECT_TRUE(fs::exists(before) && fs::exists(match));
    EXPECT_FALSE(fs::exists(idle));
    std::uint64_t bytes = 0;
    for (const recording::KeptFile& part : recording::kept_recordings(lab_that_keeps(1))) bytes += part.bytes;
    EXPECT_LE(bytes, 1'000'000);
}

TEST_F(Recording, APartCountsAsAMatchFromTheMomentThatARobotIsDrivenAndAWriteProtectedOneStays) {
    const std::string oldest = folder.write("2026-01-01_03.04.05-1.mcap", std::string(900'000, 'x'));
    fs::permissions(oldest, fs::perms::owner_read);
    const std::string match = folder.write("2026-01-02_03.04.05-1.mcap", std::string(900'000, 'x'));
    recording::KeptRun run(lab_that_keeps(1).recording);
    const fs::path open = run.next_path(recording::Activity::idle);
    folder.write(open.filename().string(), "so far");
    EXPECT_TRUE(fs::exists(match));
    run.note(recording::Activity::driven);
    EXPECT_FALSE(fs::exists(match));
    EXPECT_TRUE(fs::exists(oldest));
    EXPECT_EQ(recording::kept_recordings(lab_that_keeps(1)).front().activity, recording::Activity::driven);
    EXPECT_FALSE(fs::exists(open));
}

TEST_F(Recording, TheFolderKeepsTheLastOfALongRunWithinItsLimitAndSparesOtherFiles) {
    const std::string mine = folder.write("final.mcap", std::string(2'000'000, 'x'));
    const std::string older = folder.write("2026-01-02_03.04.05-1.mcap", std::string(100'000, 'x'));
    ASSERT_EQ(record(minute_on_the_field(true), "", lab_that_keeps(1)), std::nullopt);

    EXPECT_TRUE(fs::remove(mine));
    EXPECT_FALSE(fs::exists(older));
    const std::vector<recording::KeptFile> parts = recording::kept_recordings(lab_that_keeps(1));
    std::uint64_t bytes = 0;
    for (const recording::KeptFile& part : parts) bytes += part.bytes;
    EXPECT_LE(bytes, 1'000'000);
    EXPECT_GE(bytes, 600'000);
    EXPECT_GT(Playback(parts.back().path).part(), 1);
    EXPECT_NEAR(Playback(parts.front().path).end().count(), 60, 0.02);
}

TEST_F(Recording, SimulatedPlayIsDeletedBeforeAnOlderRealMatch) {
    const std::string match = folder.write("2026-01-02_03.04.05-1.mcap", std::string(500'000, 'x'));
    const std::string practice = folder.write("2026-01-03_03.04.05-1-sim.mcap", std::string(500'000, 'x'));
    record(play({.duration = Seconds(0.2)}), "", lab_that_keeps(1));
    EXPECT_TRUE(fs::exists(match));
    EXPECT_FALSE(fs::exists(practice));
}

TEST_F(Recording, AFileThatIsThereIsKeptAndOneThatCannotBeMadeIsRefused) {
    folder.write("match.mcap", "the final");
    const Outcome again = run_mirobridge({"run", "--headless", "--seconds", "0.1", "--record", file});
    EXPECT_CONTAINS(again.errors, "is now " + folder.path("match.1.mcap"));
    EXPECT_EQ(folder.read("match.1.mcap"), "the final");
    EXPECT_TRUE(Playback(file).is_whole());

    const Outcome nowhere = run_mirobridge({"run", "--headless", "--record", folder.path("no/match.mcap")});
    EXPECT_EQ(nowhere.status, 1);
    EXPECT_CONTAINS(nowhere.errors, "no/match.mcap: No such file or directory");
}

TEST_F(Recording, ACamerasPasswordIsLeftOut) {
    record(play({.duration = Seconds(0.1)}), file,
           config::load_lab("", {"camera.source=rtsp://lab:secret@127.0.0.1/top"}));
    EXPECT_EQ(Playback(file).lab().cameras.front().capture.source, "rtsp://127.0.0.1/top");
    EXPECT_EQ(folder.read("match.mcap").find("secret"), std::string::npos);

    // A recording keeps messages too.
    const Outcome refused = run_mirobridge({"calibrate", "camera", "--field", "mirosot-small", "--lab",
                                            folder.path("lab.yaml"), "rtsp://lab:secret@127.0.0.1:1/top"});
    EXPECT_CONTAINS(refused.errors, "rtsp://127.0.0.1:1/top: the stream does not answer");
}

}  // namespace
}  // namespace mirobridge::test
