#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <memory>

#include "clicks.hpp"
#include "commands.hpp"
#include "config/calibration_file.hpp"
#include "config/field_file.hpp"
#include "config/files.hpp"
#include "config/lab_change.hpp"
#include "core/error.hpp"
#include "game_lab.hpp"
#include "tools/app/set_up/camera_step.hpp"
#include "vision/capture/capture.hpp"

namespace mirobridge::cli {
namespace {

struct CameraArguments {
    std::string input;
    std::string lab;
    std::string field;
    int frame = 0;
    int camera = 0;
    double height = 0;
    std::vector<std::string> corners;
    std::vector<std::string> robots;
    std::string ball;
    std::string opponent;
    std::string tops;
    bool keep_tops = false;
    bool replace_tops = false;
};

set_up::CameraInput input_in(const CameraArguments& arguments) {
    set_up::CameraInput input{.camera = static_cast<std::size_t>(arguments.camera), .tops = arguments.tops};
    if (arguments.keep_tops && arguments.replace_tops) throw UsageError("give --keep-tops or --replace-tops, not both");
    if (arguments.replace_tops && arguments.robots.empty() && arguments.tops.empty())
        throw UsageError("--replace-tops needs the new tops; give --robot for each, or --tops");
    if (arguments.keep_tops || arguments.replace_tops) input.keep_tops = arguments.keep_tops;
    if (arguments.height > 0) input.height = arguments.height;
    if (!arguments.corners.empty()) {
        vision::Corners& corners = input.corners.emplace();
        if (arguments.corners.size() != corners.size()) {
            throw UsageError(fmt::format("--corners has {} points; give four, clockwise from the top left",
                                         arguments.corners.size()));
        }
        for (std::size_t i = 0; i < corners.size(); ++i) corners[i] = parse_pixel("--corners", arguments.corners[i]);
    }
    for (const std::string& text : arguments.robots) {
        const vision::RobotClick click = parse_robot(text);
        if (std::ranges::count(input.robots, click.id, &vision::RobotClick::id) > 0) {
            throw UsageError(fmt::format("--robot names {} twice; give each robot once", name(click.id)));
        }
        input.robots.push_back(click);
    }
    if (!arguments.ball.empty()) input.ball = parse_pixel("--ball", arguments.ball);
    if (!arguments.opponent.empty()) input.opponent = parse_pixel("--opponent", arguments.opponent);
    return input;
}

Field choose_field(const CameraArguments& arguments, const config::Lab& lab) {
    if (arguments.field.empty()) {
        if (!lab.field_place.empty() || lab.calibration.field) return lab.field;
        throw UsageError(
            "--field is needed the first time; give mirosot-small, mirosot-middle, mirosot-large or a file");
    }
    const Field field = config::load_field(arguments.field);
    if (lab.field_place.empty()) return field;
    if (!config::same_playing_area(field, lab.field)) {
        throw Error(fmt::format("{}: field is {}, but --field is {}; change one of them", lab.field_place,
                                lab.field.name, field.name));
    }
    return lab.field;
}

std::string describe_height(const vision::FitQuality& quality) {
    switch (quality.height_source) {
        case vision::HeightSource::tape: return "as given";
        case vision::HeightSource::intrinsics: return "by the intrinsics";
        case vision::HeightSource::walls: return fmt::format("± {:.2f} m, by the walls", quality.height_sigma);
        case vision::HeightSource::guess: break;
    }
    return "a guess";
}

void print_geometry(const vision::CameraModel& camera, const vision::FitQuality& quality) {
    if (quality.residual) {
        fmt::print("{:<10} {:.1f} mm RMS, on {:.0f} % of the walls and {:.0f} % of the lines\n", "residual",
                   1000 * *quality.residual, 100 * quality.wall_share, 100 * quality.line_share);
    } else {
        fmt::print("{:<10} unknown: only the corners were used\n", "residual");
    }
    fmt::print("{:<10} x {:6.3f} m   y {:6.3f} m   height {:.2f} m ({})\n", "camera", camera.position.x,
               camera.position.y, camera.elevation, describe_height(quality));
    fmt::print("{:<10} focal length {:.0f} px   k1 {:.3f}   k2 {:.3f}\n", "lens", camera.focal_x, camera.k1, camera.k2);
}

void print_what_shows(const vision::Detections& seen) {
    for (const vision::DetectedRobot& robot : seen.robots) {
        const Pose& pose = robot.pose;
        fmt::print("{:<10} x {:6.3f} m   y {:6.3f} m{}\n",
                   robot.number ? name({robot.team, *robot.number}) : "unidentified", pose.position.x, pose.position.y,
                   robot.number ? fmt::format("   heading {:4.0f}°", pose.heading.degrees()) : "");
    }
    if (seen.ball)
        fmt::print("{:<10} x {:6.3f} m   y {:6.3f} m\n", "ball", seen.ball->position.x, seen.ball->position.y);
}

void calibrate_camera(const CameraArguments& arguments) {
    const set_up::CameraInput input = input_in(arguments);
    const config::Lab lab = config::load_lab_or_defaults(arguments.lab);
    vision::CaptureSettings capture = config::camera_of(lab, input.camera).capture;
    const Field field = choose_field(arguments, lab);
    capture.source = arguments.input;
    const vision::Picture picture = vision::grab_frame(capture, arguments.frame);

    const set_up::CameraOutcome outcome = set_up::calibrate_camera(lab, field, picture.frame(), input);
    for (const std::string& warning : outcome.result.warnings) spdlog::warn("{}", warning);
    const std::string drawing_path = set_up::save_camera(lab, field, picture.frame(), input.camera, outcome);
    const bool is_new = !config::file_exists(arguments.lab);
    config::create_lab_if_missing(arguments.lab, arguments.field, arguments.input);
    if (is_new && input.height) config::change_lab(arguments.lab, "camera.height", *input.height);
    print_geometry(outcome.result.calibration.camera, outcome.result.quality);
    print_what_shows(outcome.seen);
    if (lab.calibration.motors.is_stored) warn_of_stale_robots(config::load_lab(arguments.lab));
    spdlog::info("saved in {}; check the fit in {}", config::calibration_path(arguments.lab), drawing_path);
}

}  // namespace

void add_calibrate_camera(Subcommand calibrate) {
    auto arguments = std::make_shared<CameraArguments>();
    Subcommand command =
        calibrate.subcommand("camera", "Place the camera over the field, and learn the tops and the ball");
    command.option("INPUT", arguments->input, "A camera, a video, a FIFO or an image").required();
    command.option("--lab", arguments->lab, "The lab file, which is made if there is none")
        .shown_as("LAB.yaml")
        .required();
    command.option("--field", arguments->field, "A field preset or file").shown_as("F");
    command.option("--frame", arguments->frame, "Which frame to learn from, counted from 0").within(0, 1e7);
    command.option("--camera", arguments->camera, "Which of the lab's cameras this is, counted from 0").within(0, 15);
    command.option("--height", arguments->height, "Metres from the floor to the lens, in place of camera.height")
        .within(0.3, 15);
    command
        .option("--corners", arguments->corners,
                "The playing area's corners, clockwise from the top left, if it is not found without")
        .shown_as("X,Y")
        .takes(4);
    command.option("--robot", arguments->robots, "A top's centre, and where its front points: 0 is right, 90 is up")
        .shown_as("TEAM:ID@X,Y,DEGREES")
        .takes(1);
    command.option("--ball", arguments->ball, "The ball's centre").shown_as("X,Y");
    command.option("--opponent", arguments->opponent, "The team colour on one unidentified robot").shown_as("X,Y");
    command.option("--tops", arguments->tops, "Printed tops that need no clicks: standard, or a file").shown_as("TOPS");
    command.flag("--keep-tops", arguments->keep_tops, "With --tops, keep the other tops that were taught before");
    command.flag("--replace-tops", arguments->replace_tops, "With --robot, drop all tops that were taught before");
    command.runs([arguments] { calibrate_camera(*arguments); });
}

}  // namespace mirobridge::cli
