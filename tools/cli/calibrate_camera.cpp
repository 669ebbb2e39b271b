#include "vision/calibrate_camera.hpp"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <memory>

#include "clicks.hpp"
#include "commands.hpp"
#include "config/calibration_file.hpp"
#include "config/camera_calibration.hpp"
#include "config/field_file.hpp"
#include "config/top_designs.hpp"
#include "core/error.hpp"
#include "vision/capture/capture.hpp"
#include "vision/detect/detector.hpp"

namespace mirobridge::cli {
namespace {

struct Arguments {
    std::string input;
    std::string lab;
    std::string field;
    int frame = 0;
    int camera = 0;
    std::vector<std::string> corners;
    std::vector<std::string> robots;
    std::string ball;
    std::string opponent;
    std::string tops;
    bool keep_tops = false;
};

vision::CalibrationRequest parse_clicks(const Arguments& arguments) {
    vision::CalibrationRequest request;
    if (!arguments.corners.empty()) {
        vision::Corners& corners = request.corners.emplace();
        if (arguments.corners.size() != corners.size()) {
            throw UsageError(fmt::format("--corners has {} points; give four, clockwise from the top left",
                                         arguments.corners.size()));
        }
        for (std::size_t i = 0; i < corners.size(); ++i) corners[i] = parse_pixel("--corners", arguments.corners[i]);
    }
    vision::Lesson& lesson = request.lesson;
    for (const std::string& text : arguments.robots) {
        const vision::RobotClick click = parse_robot(text);
        if (std::ranges::count(lesson.robots, click.id, &vision::RobotClick::id) > 0) {
            throw UsageError(fmt::format("--robot names {} twice; give each robot once", name(click.id)));
        }
        lesson.robots.push_back(click);
    }
    if (!arguments.ball.empty()) lesson.ball = parse_pixel("--ball", arguments.ball);
    if (!arguments.opponent.empty()) lesson.opponent = parse_pixel("--opponent", arguments.opponent);
    return request;
}

Field choose_field(const Arguments& arguments, const config::Lab& lab) {
    if (arguments.field.empty()) {
        if (lab.names_field || lab.calibration.find("field") != nullptr) return lab.field;
        throw UsageError(
            "--field is needed the first time; give mirosot-small, mirosot-middle, mirosot-large or a file");
    }
    const Field field = config::load_field(arguments.field);
    if (!lab.names_field) return field;
    if (!config::same_playing_area(field, lab.field)) {
        lab.document.find("field")->fail(
            fmt::format("is {}, but --field is {}; change one of them", lab.field.name, field.name));
    }
    return lab.field;
}

/// With no word about tops, those taught before stay, and a new lab gets the standard ones.
void choose_tops(const Arguments& arguments, const config::Lab& lab, vision::Lesson& lesson) {
    const bool says_nothing = arguments.robots.empty() && arguments.tops.empty();
    if (says_nothing || arguments.keep_tops) {
        if (auto earlier = config::find_camera_calibration(lab, arguments.camera)) {
            lesson.earlier = std::move(earlier->looks);
            spdlog::info("keeping the {} tops that were taught before", lesson.earlier->tops.size());
        }
    }
    if (!arguments.tops.empty()) lesson.designs = config::load_top_designs(arguments.tops);
    if (says_nothing && !lesson.earlier) lesson.designs = config::load_top_designs();
}

void print_what_shows(const vision::Frame& frame, const vision::CameraCalibration& calibration, const Field& field) {
    vision::Detector detector(calibration, field);
    const vision::Detections& seen = detector.detect(frame);
    for (const vision::DetectedRobot& robot : seen.robots) {
        const Pose& pose = robot.pose;
        fmt::print("{:<10} x {:6.3f} m   y {:6.3f} m{}\n",
                   robot.number ? name({robot.team, *robot.number}) : "untaught", pose.position.x, pose.position.y,
                   robot.number ? fmt::format("   heading {:4.0f}°", pose.heading.degrees()) : "");
    }
    if (seen.ball)
        fmt::print("{:<10} x {:6.3f} m   y {:6.3f} m\n", "ball", seen.ball->position.x, seen.ball->position.y);
}

void calibrate_camera(const Arguments& arguments) {
    vision::CalibrationRequest request = parse_clicks(arguments);
    const config::Lab lab = config::load_lab_or_defaults(arguments.lab);
    const config::LabCamera& camera = config::camera_of(lab, arguments.camera);
    const Field field = choose_field(arguments, lab);
    choose_tops(arguments, lab, request.lesson);
    request.hints.height = camera.height;

    vision::CaptureSettings capture = camera.capture;
    capture.source = arguments.input;
    const vision::Picture picture = vision::grab_frame(capture, arguments.frame);
    const vision::CalibrationResult result = vision::calibrate_camera(picture.frame(), field, request);
    for (const std::string& warning : result.warnings) spdlog::warn("{}", warning);

    config::save_camera_calibration(lab, field, result.calibration, arguments.camera);
    config::create_lab_if_missing(arguments.lab, arguments.field, arguments.input);
    print_what_shows(picture.frame(), result.calibration, field);
    spdlog::info("saved in {}", config::calibration_path(arguments.lab));
}

}  // namespace

void add_calibrate_camera(Command calibrate) {
    auto arguments = std::make_shared<Arguments>();
    Command command =
        calibrate.subcommand("camera", "Place the camera over the field, and learn the tops and the ball");
    command.option("INPUT", arguments->input, "A camera, a video, a FIFO or an image").required();
    command.option("--lab", arguments->lab, "The lab file, which is made if there is none")
        .shown_as("LAB.yaml")
        .required();
    command.option("--field", arguments->field, "A field preset or file").shown_as("F");
    command.option("--frame", arguments->frame, "Which frame to learn from, counted from 0").within(0, 1e7);
    command.option("--camera", arguments->camera, "Which of the lab's cameras this is, counted from 0").within(0, 15);
    command.option("--corners", arguments->corners, "The playing area's corners, clockwise from the top left")
        .shown_as("X,Y")
        .takes(4);
    command.option("--robot", arguments->robots, "A top's centre, and where its front points: 0 is right, 90 is up")
        .shown_as("TEAM:ID@X,Y,DEGREES")
        .takes(1);
    command.option("--ball", arguments->ball, "The ball's centre").shown_as("X,Y");
    command.option("--opponent", arguments->opponent, "The team colour on one untaught robot").shown_as("X,Y");
    command.option("--tops", arguments->tops, "Printed tops that need no clicks: standard, or a file").shown_as("TOPS");
    command.flag("--keep-tops", arguments->keep_tops, "Add to the tops that were taught before");
    command.runs([arguments] { calibrate_camera(*arguments); });
}

}  // namespace mirobridge::cli
