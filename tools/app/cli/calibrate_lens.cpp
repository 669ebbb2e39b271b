#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <filesystem>
#include <memory>
#include <sstream>

#include "commands.hpp"
#include "config/intrinsics.hpp"
#include "config/output_file.hpp"
#include "core/error.hpp"
#include "vision/capture/capture.hpp"
#include "vision/geometry/chessboard.hpp"

namespace mirobridge::cli {
namespace {

constexpr std::size_t enough_live_views = 25;
constexpr std::size_t most_views = 60;  ///< the fit's time grows with their cube
constexpr Seconds between_views{0.5};
constexpr Seconds live_patience{60};

struct LensArguments {
    std::vector<std::string> inputs;
    std::string output;
    std::string board = "9x6";
    std::string lab;
    int camera = 0;
};

vision::ChessboardViews views_of_board(const std::string& text) {
    std::istringstream words(text);
    int columns = 0;
    int rows = 0;
    char by = 0;
    if (words >> columns >> by >> rows && (by == 'x' || by == 'X') && !(words >> by) && std::min(columns, rows) >= 3 &&
        std::max(columns, rows) <= 40) {
        return {columns, rows};
    }
    throw UsageError(fmt::format("--board {}: give the inner corners each way, from 3 to 40, such as 9x6", text));
}

void gather(vision::ChessboardViews& views, const vision::CaptureSettings& settings) {
    vision::Capture capture(settings);
    for (const std::string& warning : capture.warnings()) spdlog::warn("{}", warning);
    if (capture.is_live()) spdlog::info("show the board all over the picture, tilted this way and that");
    Seconds next_look{};
    Seconds last_news{};
    while (views.count() < (capture.is_live() ? enough_live_views : most_views)) {
        const std::optional<vision::Frame> frame = vision::next_or_end(capture, settings.source);
        if (!frame || (capture.is_live() && frame->time - last_news > live_patience)) return;
        if (frame->time < next_look) continue;
        next_look = frame->time + between_views;
        try {
            if (!views.add(*frame)) continue;
        } catch (const Error& error) {
            throw Error(fmt::format("{}: {}", vision::without_password(settings.source), error.what()));
        }
        last_news = frame->time;
        spdlog::info("view {}: {}, frame {}", views.count(), vision::without_password(settings.source), frame->index);
    }
}

void calibrate_lens(const LensArguments& arguments) {
    vision::ChessboardViews views = views_of_board(arguments.board);
    const std::string extension = std::filesystem::path(arguments.output).extension();
    std::error_code ignored;
    if ((extension != ".yaml" && extension != ".yml") ||
        std::filesystem::equivalent(arguments.output, arguments.lab, ignored)) {
        throw UsageError(fmt::format("--output {}: give a YAML file of its own, such as lens.yaml", arguments.output));
    }
    config::check_output(arguments.output, config::FileKind::lens);
    vision::CaptureSettings settings = config::camera_of(config::load_lab(arguments.lab), arguments.camera).capture;
    settings.clock = vision::Clock::video;
    for (const std::string& input : arguments.inputs) {
        settings.source = input;
        gather(views, settings);
    }
    const vision::LensFit fit = views.fit();
    if (fit.reach < 0.7) spdlog::warn("the board never came near the picture's corners, so the lens is a guess there");
    config::save_intrinsics(arguments.output, fit.lens);
    fmt::print("residual   {:.2f} px RMS, on {} views\n", fit.residual, views.count());
    fmt::print("lens       focal length {:.0f} px   k1 {:.3f}   k2 {:.3f}\n", fit.lens.focal_x, fit.lens.k1,
               fit.lens.k2);
    spdlog::info("saved in {}; name it as camera.intrinsics, and run `mirobridge calibrate camera`", arguments.output);
}

}  // namespace

void add_calibrate_lens(Subcommand calibrate) {
    auto arguments = std::make_shared<LensArguments>();
    Subcommand command = calibrate.subcommand("lens", "Measure the lens from views of a chessboard");
    command.option("INPUT", arguments->inputs, "A camera, a video, or several images").required();
    command.option("--output", arguments->output, "The ROS camera_info file to write").shown_as("LENS.yaml").required();
    command.option("--board", arguments->board, "The board's inner corners each way; by default 9x6").shown_as("CxR");
    command.option("--lab", arguments->lab, "The lab whose camera settings to use").shown_as("LAB.yaml");
    command.option("--camera", arguments->camera, "Which of the lab's cameras this is, counted from 0").within(0, 15);
    command.runs([arguments] { calibrate_lens(*arguments); });
}

}  // namespace mirobridge::cli
