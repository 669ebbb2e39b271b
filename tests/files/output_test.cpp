#include <fmt/core.h>
#include <gtest/gtest.h>
#include <sys/wait.h>

#include <filesystem>
#include <map>

#include "tests/lab/twin_process.hpp"

namespace mirobridge::test {
namespace {

namespace fs = std::filesystem;

class Outputs : public testing::Test {
protected:
    Outputs() {
        fs::copy(source_path("tests/config/version-1/lab.calibration.yaml"), folder.path());
        fs::copy(source_path("tests/recording/version-1.mcap"), folder.path("game.mcap"));
        for (const char* name : {"lab.calibration.yaml", "game.mcap"})
            fs::permissions(folder.path(name), fs::perms(0644));
        folder.write("lab.yaml", "team: blue\n");
    }

    /// A shell command in the folder, where `m` is the program.
    Outcome shell(const std::string& command) const {
        const Scratch logs;
        const int status =
            std::system(fmt::format(R"(cd '{}' && m() {{ '{}' "$@"; }} && ({}) > '{}' 2> '{}')", folder.path(),
                                    program_path(), command, logs.path("out"), logs.path("errors"))
                            .c_str());
        return {WEXITSTATUS(status), logs.read("out"), logs.read("errors")};
    }

    /// Each plain file's content, by name.
    std::map<std::string, std::string> files() const {
        std::map<std::string, std::string> all;
        for (const fs::path& path : fs::directory_iterator(folder.path())) {
            if (fs::is_regular_file(path)) all[path.filename()] = folder.read(path.filename().string());
        }
        return all;
    }

    void expect_refusal(const std::string& command, const std::string& cause) const {
        const auto before = files();
        const Outcome outcome = shell(command);
        EXPECT_EQ(outcome.status, 1) << command;
        EXPECT_CONTAINS(outcome.errors, cause) << command;
        EXPECT_TRUE(files() == before) << command;
    }

    void write_clip() const {
        std::string clip = "YUV4MPEG2 W640 H480 F30:1 C420\n";
        for (unsigned frame = 0; frame < 4; ++frame) {
            clip += "FRAME\n";
            for (unsigned i = 0; i < 640 * 480; ++i) clip += static_cast<char>(i / 8 * (frame + 3) % 200);
            clip.append(640 * 480 / 2, '\x80');
        }
        folder.write("clip.y4m", clip);
    }

    const std::string csv = "m replay game.mcap --csv ";
    const std::string svg = "m flock covering --seconds 0.1 --svg ";
    const std::string record = "m run --headless --seconds 0.1 --record ";
    const std::string overlay = "m detect clip.y4m --lab lab.yaml > /dev/null --overlay ";
    Scratch folder;
};

TEST_F(Outputs, NoneTakesThePlaceOfAFileOfAnotherKind) {
    fs::create_symlink("lab.calibration.yaml", folder.path("link.out"));
    fs::copy(folder.path("lab.calibration.yaml"), folder.path("copy.txt"));
    for (const std::string& command : {csv, svg, record, std::string("m twin twin --truth ")}) {
        for (const char* name : {"lab.calibration.yaml", "link.out", "copy.txt", "other.calibration.yaml"})
            expect_refusal(command + name, "would take the place of a calibration");
        expect_refusal(command + "lab.yaml", "would take the place of another kind of file");
    }
    expect_refusal(svg + "game.mcap", "would take the place of a recording");
    expect_refusal("m calibrate lens none.png --output lab.yaml", "a lens file would take the place");
    fs::copy(folder.path("game.mcap"), folder.path("game.mp4"));
    expect_refusal(overlay + "game.mp4", "would take the place of a recording");
}

TEST_F(Outputs, OneOfTheSameKindIsReplacedThroughALinkUnlessItIsWriteProtected) {
    int count = 0;
    for (const std::string& command : {csv, svg, record}) {
        const std::string file = fmt::format("file{}", ++count);
        const std::string link = fmt::format("link{}", count);
        fs::create_symlink(file, folder.path(link));
        for (int time = 0; time < 2; ++time) EXPECT_EQ(shell(command + link).status, 0) << command;
        EXPECT_TRUE(fs::is_symlink(folder.path(link)));
        EXPECT_GT(folder.read(file).size(), 1000);
        fs::permissions(folder.path(file), fs::perms(0444));
        expect_refusal(command + link, "write-protected");
    }
}

TEST_F(Outputs, AFullDiskIsAFailureAndLeavesTheOldFileWhole) {
    write_clip();
    for (const std::string& command :
         {csv + "a.csv", svg + "a.svg", overlay + "a.mp4", overlay + "a.mkv", overlay + "a.avi", overlay + "a.png"}) {
        ASSERT_EQ(shell(command).status, 0) << command;
        expect_refusal("ulimit -f 8; " + command, "cannot write it");
    }
}

TEST_F(Outputs, EveryCommandReportsAStandardOutputThatIsFull) {
    for (const char* words : {"tops", "--help", "completion bash", "strategy kit", "replay game.mcap --csv -",
                              "run --headless --seconds 0.1", "flock covering --seconds 0.1 --json"}) {
        EXPECT_EQ(shell(fmt::format("m {} > /dev/full", words)).status, 1) << words;
    }
}

TEST_F(Outputs, AStreamIsWrittenToAndNeverReplaced) {
    const Outcome appended = shell("echo first > all; " + svg + "/dev/stdout --json >> all");
    EXPECT_EQ(appended.status, 0) << appended.errors;
    EXPECT_TRUE(folder.read("all").starts_with("first\n{"));
    EXPECT_CONTAINS(folder.read("all"), "</svg>");
    EXPECT_EQ(shell(svg + "/dev/null && " + record + "/dev/null").status, 0);
    EXPECT_TRUE(shell("mkfifo pipe; " + csv + "pipe & cat pipe; wait").output.starts_with("time,mode,"));
    EXPECT_TRUE(fs::is_fifo(folder.path("pipe")));
}

TEST_F(Outputs, TheTwinLeavesAVideoThatHasItsFifosName) {
    fs::create_directory(folder.path("twin"));
    folder.write("twin/camera.y4m", "footage");
    expect_refusal("m twin twin", "camera.y4m is in the way");
    EXPECT_EQ(folder.read("twin/camera.y4m"), "footage");
}

}  // namespace
}  // namespace mirobridge::test
