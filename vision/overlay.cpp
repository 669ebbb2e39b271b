#include "vision/overlay.hpp"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "core/world/field.hpp"

namespace mirobridge::vision {
namespace {

constexpr int fraction_bits = 4;

class Pen {
public:
    Pen(cv::Mat& canvas, const CameraModel& camera, double above, const cv::Scalar& colour)
        : canvas_(canvas), camera_(camera), above_(above), colour_(colour) {}

    /// In pieces, since the lens bends it.
    void line(Vec2 from, Vec2 to) const {
        const int pieces = 1 + static_cast<int>(distance(from, to) / 0.05);
        for (int i = 0; i < pieces; ++i) {
            const Vec2 start = from + (to - from) * i / pieces;
            const Vec2 end = from + (to - from) * (i + 1) / pieces;
            if (!camera_.shows(start, above_) && !camera_.shows(end, above_)) continue;
            cv::line(canvas_, point(start), point(end), colour_, thickness(), cv::LINE_AA, fraction_bits);
        }
    }

    void polygon(const std::vector<Vec2>& corners) const {
        for (std::size_t i = 0; i < corners.size(); ++i) line(corners[i], corners[(i + 1) % corners.size()]);
    }

    void circle(Vec2 centre, double radius) const {
        std::vector<Vec2> corners;
        for (int degrees = 0; degrees < 360; degrees += 15) {
            corners.push_back(centre + Angle::from_degrees(degrees).direction() * radius);
        }
        polygon(corners);
    }

    void text(Vec2 at, const std::string& words) const {
        cv::putText(canvas_, words, point(at) / (1 << fraction_bits), cv::FONT_HERSHEY_SIMPLEX, canvas_.rows / 1100.0,
                    colour_, thickness(), cv::LINE_AA);
    }

private:
    cv::Point point(Vec2 place) const {
        const Pixel pixel = camera_.to_pixel(place, above_);
        const auto fixed = [](double value) { return cvRound(std::clamp(value, -3e4, 3e4) * (1 << fraction_bits)); };
        return {fixed(pixel.x), fixed(pixel.y)};
    }
    int thickness() const { return 1 + canvas_.rows / 1000; }

    cv::Mat& canvas_;
    const CameraModel& camera_;
    double above_;
    cv::Scalar colour_;
};

void draw_detections(cv::Mat& canvas, const CameraModel& camera, const Field& field, const Detections& detections) {
    const PerTeam<cv::Scalar> team_ink{{255, 190, 60}, {60, 240, 255}};
    const cv::Scalar white(255, 255, 255);
    const double half = 0.62 * field.robot_size;
    for (const DetectedRobot& robot : detections.robots) {
        const Pen pen(canvas, camera, field.robot_height, robot.number ? team_ink[robot.team] : white);
        const Pose& pose = robot.pose;
        if (robot.number) {
            pen.polygon({pose.to_field({half, half}), pose.to_field({-half, half}), pose.to_field({-half, -half}),
                         pose.to_field({half, -half}), pose.to_field({1.5 * half, 0})});
        } else {
            pen.circle(pose.position, 1.2 * half);
        }
        pen.text(pose.position + Vec2{1.3, 1.3} * half, robot.number ? std::to_string(*robot.number) : "?");
    }
    if (detections.ball) {
        Pen(canvas, camera, field.ball_radius, white).circle(detections.ball->position, 1.6 * field.ball_radius);
    }
}

}  // namespace

cv::Mat draw_overlay(const Frame& frame, const CameraModel& camera, const Field& field, const Detections& detections) {
    cv::Mat canvas = to_bgr(frame);
    Pen(canvas, camera, 0, {90, 200, 90}).polygon(wall_outline(field));
    draw_detections(canvas, camera, field, detections);
    return canvas;
}

std::string calibration_picture(const Frame& frame, const CameraModel& camera, const Field& field,
                                const Detections& detections) {
    const CameraModel enlarged = camera.scaled(frame.width < 1000 ? 2 : 1);
    cv::Mat canvas;
    cv::resize(to_bgr(frame), canvas, {enlarged.width, enlarged.height}, 0, 0, cv::INTER_CUBIC);
    const Pen pen(canvas, enlarged, 0, {255, 40, 255});
    pen.polygon(wall_outline(field));
    for (const Segment& line : painted_lines(field)) pen.line(line.from, line.to);
    draw_detections(canvas, enlarged, field, detections);
    std::vector<unsigned char> bytes;
    cv::imencode(".jpg", canvas, bytes, {cv::IMWRITE_JPEG_QUALITY, 90});
    return {bytes.begin(), bytes.end()};
}

}  // namespace mirobridge::vision
