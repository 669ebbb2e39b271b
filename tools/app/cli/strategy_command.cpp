#include <fmt/core.h>

#include <memory>

#include "commands.hpp"
#include "config/files.hpp"
#include "config/lab.hpp"
#include "core/error.hpp"
#include "tools/sdk/programs/installation.hpp"
#include "tools/sdk/programs/launch.hpp"

namespace mirobridge::cli {
namespace {

void write_starter(const std::filesystem::path& file) {
    const std::string language = file.extension();
    if (language != ".py" && language != ".cpp") {
        throw UsageError(fmt::format("{} has to end in .py or .cpp, which chooses the language", file.string()));
    }
    if (std::filesystem::exists(std::filesystem::symlink_status(file))) {
        throw Error(file.string() + " is there already, and is left as it is; give another name");
    }
    config::write_file(file, config::FileKind::text,
                       config::read_file(programs::kit_folder() / "starters" / ("strategy" + language)));
    fmt::print("Wrote {0}. Play it with: mirobridge run --strategy {0}\n", file.string());
}

}  // namespace

void add_strategy_commands(Subcommand program) {
    Subcommand strategy = program.group("strategy", "Start a strategy of your own");
    auto file = std::make_shared<std::string>();
    Subcommand starter = strategy.subcommand("new", "Write a short strategy to start from");
    starter.option("FILE", *file, "mine.py or mine.cpp").required();
    starter.runs([file] { write_starter(*file); });
    strategy.subcommand("kit", "Print the folder with the headers, the Python package and the schema, for an editor")
        .runs([] { fmt::print("{}\n", programs::kit_folder().string()); });

    auto words = std::make_shared<std::vector<std::string>>();
    Subcommand python = program.subcommand("python", "Run Python with the mirobridge package on its path");
    python.option("ARGUMENTS", *words, "A script and its arguments; put -- before any that start with a dash");
    python.runs([words] { os::become(programs::python_with_package({}, *words)); });
}

}  // namespace mirobridge::cli
