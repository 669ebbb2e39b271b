#include <spdlog/spdlog.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <thread>

#include "commands.hpp"
#include "core/error.hpp"
#include "play.hpp"
#include "tools/twin/temporary_folder.hpp"

namespace mirobridge::cli {
namespace {

/// `mirobridge twin` in a temporary folder, for as long as this object lives.
class TwinProcess {
public:
    TwinProcess(const std::string& field, int seed) {
        const std::string seed_text = std::to_string(seed);
        pid_ = ::fork();
        if (pid_ != 0) return;
        // Ctrl-C is for the controller, which then ends the lab after its last stop frames.
        ::setpgid(0, 0);
        ::prctl(PR_SET_PDEATHSIG, SIGTERM);
        ::execl("/proc/self/exe", "mirobridge", "twin", folder_.path().c_str(), "--field", field.c_str(), "--seed",
                seed_text.c_str(), "--format", "mirobridge", "--quiet", nullptr);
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

struct Arguments {
    // What a newcomer sets up from here has to outlast the stand-in lab's temporary folder.
    PlayArguments play{.opponent = "chaser", .own_lab = "lab.yaml", .open_browser = true};
    std::string field = "mirosot-small";
};

}  // namespace

void add_demo_command(Command program) {
    auto arguments = std::make_shared<Arguments>();
    Command command =
        program.subcommand("demo", "A simulated match, with the stand-in lab attached in place of hardware");
    command.option("--field", arguments->field, "A field preset or file").shown_as("F");
    add_play_options(command, arguments->play);
    command.runs([arguments] {
        if (std::filesystem::exists(arguments->play.own_lab))
            spdlog::info("This is the demo. For your own lab: mirobridge run {}", arguments->play.own_lab);
        spdlog::info("Starting the stand-in lab");
        TwinProcess twin(arguments->field, arguments->play.seed);
        arguments->play.lab = twin.wait_for_lab_file();
        play(arguments->play);
    });
}

}  // namespace mirobridge::cli
