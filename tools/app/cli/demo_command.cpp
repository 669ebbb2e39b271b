#include <spdlog/spdlog.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <thread>

#include "commands.hpp"
#include "core/error.hpp"
#include "play.hpp"
#include "tools/app/set_up/discovery.hpp"
#include "tools/testbed/twin/temporary_folder.hpp"

namespace mirobridge::cli {
namespace {

/// `mirobridge twin` in a temporary folder, for as long as this object lives.
class TwinProcess {
public:
    explicit TwinProcess(std::vector<std::string> words) {
        words.insert(words.begin(), {"mirobridge", "twin", folder_.path(), "--quiet"});
        std::vector<char*> pointers(words.size() + 1);
        std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
        pid_ = ::fork();
        if (pid_ != 0) return;
        // Ctrl-C is for the controller, which then ends the lab after its last stop frames.
        ::setpgid(0, 0);
        ::prctl(PR_SET_PDEATHSIG, SIGTERM);
        ::execv("/proc/self/exe", pointers.data());
        ::_exit(1);
    }
    TwinProcess(const TwinProcess&) = delete;
    TwinProcess& operator=(const TwinProcess&) = delete;
    ~TwinProcess() {
        if (pid_ > 0 && ::kill(pid_, SIGTERM) == 0) ::waitpid(pid_, nullptr, 0);
    }

    std::string wait_for_lab_file() {
        std::string path = folder_.path() + "/lab.yaml";
        while (!std::filesystem::exists(path)) {
            if (pid_ < 0 || ::waitpid(pid_, nullptr, WNOHANG) != 0) {
                pid_ = -1;
                throw Error("the stand-in lab did not start");
            }
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
        return path;
    }

private:
    twin::TemporaryFolder folder_{"demo"};
    pid_t pid_ = -1;
};

struct DemoArguments {
    // What a newcomer sets up from here has to outlast the stand-in lab's temporary folder.
    PlayArguments play{.own_lab = "lab.yaml", .open_browser = true};
    std::string field;
};

std::vector<std::string> twin_options(const DemoArguments& arguments) {
    std::vector<std::string> words{"--seed", std::to_string(arguments.play.seed)};
    if (!arguments.field.empty()) words.insert(words.end(), {"--field", arguments.field});
    if (arguments.play.scene.empty())
        words.insert(words.end(), {"--format", "mirobridge"});
    else
        words.insert(words.end(), {"--scene", arguments.play.scene});
    return words;
}

}  // namespace

void add_demo_command(Command program) {
    auto arguments = std::make_shared<DemoArguments>();
    Command command =
        program.subcommand("demo", "A simulated match, with the stand-in lab attached in place of hardware");
    command.option("--field", arguments->field, "A field preset or file").shown_as("F");
    add_play_options(command, arguments->play);
    command.runs([arguments] {
        if (std::filesystem::exists(arguments->play.own_lab))
            spdlog::info("This is the demo. For your own lab: mirobridge run {}", arguments->play.own_lab);
        if (arguments->play.opponent.empty() && arguments->play.scene.empty()) arguments->play.opponent = "chaser";
        spdlog::info("Starting the stand-in lab");
        TwinProcess twin(twin_options(*arguments));
        arguments->play.lab = twin.wait_for_lab_file();
        arguments->play.stand_in = set_up::folder_of(arguments->play.lab);
        play(arguments->play);
    });
}

}  // namespace mirobridge::cli
