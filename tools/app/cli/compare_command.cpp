#include <spdlog/spdlog.h>

#include "commands.hpp"
#include "config/output_file.hpp"
#include "tools/app/comparison/report.hpp"

namespace mirobridge::cli {
namespace {

struct CompareArguments {
    std::string file;
    std::string lab;
    bool json = false;
    std::string report;
};

void compare_with_simulator(const CompareArguments& arguments) {
    std::optional<config::OutputFile> page;
    if (!arguments.report.empty()) page.emplace(arguments.report, config::FileKind::report);
    const comparison::RecordedPlay play = comparison::load_play(
        {arguments.file}, arguments.lab.empty() ? std::nullopt : std::optional(config::load_lab(arguments.lab)));
    for (const std::string& warning : play.warnings) spdlog::warn("{}", warning);
    const comparison::Report report = comparison::make_report(play);
    fmt::print("{}", arguments.json ? comparison::to_json(report) : comparison::to_text(report));
    if (!page) return;
    page->write(comparison::to_html(report));
    page->commit();
    spdlog::info("the report is in {}", arguments.report);
}

}  // namespace

void add_compare_command(Subcommand program) {
    auto arguments = std::make_shared<CompareArguments>();
    Subcommand command =
        program.subcommand("compare", "Say where the simulator differs from recorded play, and what to calibrate");
    command.option("FILE.mcap", arguments->file, "A recording of real robots").required();
    command.option("--lab", arguments->lab, "Test this lab's calibration; by default, the one in the recording")
        .shown_as("LAB.yaml");
    command.flag("--json", arguments->json, "Print JSON");
    command.option("--report", arguments->report, "Also write a report with plots").shown_as("FILE.html");
    command.runs([arguments] { compare_with_simulator(*arguments); });
}

}  // namespace mirobridge::cli
