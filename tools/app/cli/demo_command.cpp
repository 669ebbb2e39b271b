#include <spdlog/spdlog.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>

#include "commands.hpp"
#include "core/error.hpp"
#include "play.hpp"
#include "tools/app/set_up/discovery.hpp"
#include "tools/os/process.hpp"
#include "tools/testbed/twin/temporary_folder.hpp"
#include "twin_kinds.hpp"

namespace mirobridge::cli {
namespace {

/// `mirobridge twin` in a temporary folder, for as long as this object lives.
class TwinProcess {
public:
    explicit TwinProcess(std::vector<std::string> words) {
        words.insert(words.begin(), {"mirobridge", "twin", folder_.path(), "--quiet"});
        process_.emplace(os::Invocation{.words = std::move(words), .file = "/proc/self/exe"}, STDERR_FILENO,
                         std::nullopt, SIGTERM);
    }

    std::string wait_for_lab_file() const {
        std::string path = folder_.path() + "/lab.yaml";
        while (!std::filesystem::exists(path)) {
            if (process_->await_end(Seconds(0.02))) throw Error("the twin did not start");
        }
        return path;
    }

private:
    twin::TemporaryFolder folder_{"demo"};
    std::optional<os::Process> process_;
};

struct DemoArguments {
    // What a newcomer sets up from here has to outlast the twin's temporary folder.
    PlayArguments play{.own_lab = "lab.yaml", .open_browser = true};
    std::string field;
    TwinKinds kinds;
};

std::vector<std::string> twin_options(const DemoArguments& arguments) {
    const TwinKinds& kinds = arguments.kinds;
    std::vector<std::string> words{"--seed", std::to_string(arguments.play.seed)};
    words.insert(words.end(), {"--robots", kinds.robots, "--camera", kinds.camera, "--link", kinds.link});
    if (!arguments.field.empty()) words.insert(words.end(), {"--field", arguments.field});
    if (arguments.play.scene.empty())
        words.insert(words.end(), {"--format", "mirobridge"});
    else
        words.insert(words.end(), {"--scene", arguments.play.scene});
    return words;
}

}  // namespace

void add_demo_command(Subcommand program) {
    auto arguments = std::make_shared<DemoArguments>();
    Subcommand command = program.subcommand("demo", "A simulated match, with the twin attached in place of hardware");
    command.option("--field", arguments->field, "A field preset or file").shown_as("F");
    add_twin_kinds(command, arguments->kinds);
    add_play_options(command, arguments->play);
    command.runs([arguments] {
        if (std::filesystem::exists(arguments->play.own_lab))
            spdlog::info("This is the demo. For your own lab: mirobridge run {}", arguments->play.own_lab);
        if (arguments->play.opponent.empty() && arguments->play.scene.empty()) arguments->play.opponent = "chaser";
        spdlog::info("Starting the twin");
        TwinProcess twin(twin_options(*arguments));
        arguments->play.lab = twin.wait_for_lab_file();
        arguments->play.twin_folder = set_up::folder_of(arguments->play.lab);
        play(arguments->play);
    });
}

}  // namespace mirobridge::cli
