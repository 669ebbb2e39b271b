#include "tools/league/ssl_vision.hpp"

#include "ssl_vision.pb.h"
#include "tools/league/protobuf_bytes.hpp"
#include "tools/league/service.hpp"

namespace mirobridge::league {
namespace {

constexpr double millimetres = 1000;
constexpr std::uint32_t most_cameras = 16;
/// A camera that has said nothing for this long no longer counts.
constexpr Seconds camera_life{0.12};

}  // namespace

// Naming a source is saying that it is to be heard, on whichever machine it is.
SslVisionReceiver::SslVisionReceiver(const Endpoint& source, Field field)
    : field_(std::move(field)), listener_(source, Reach::lan, "ssl-vision packets", "camera.source", drops_) {}

const Observation* SslVisionReceiver::next(Seconds patience) {
    has_frame_ = false;
    listener_.drain_until([this](std::string_view bytes, const Endpoint& /*from*/) { return read(bytes); }, has_frame_,
                          patience);
    if (!has_frame_) return nullptr;
    merge();
    return &observation_;
}

bool SslVisionReceiver::read(std::string_view bytes) {
    ssl::Wrapper wrapper;
    if (!parse(bytes, wrapper) || wrapper.detections().camera() >= most_cameras) return false;
    // It may hold only the field's geometry, which the lab file gives.
    if (!wrapper.has_detections()) return true;
    const ssl::Detections& frame = wrapper.detections();
    Camera camera{Seconds(frame.captured()), wall_time()};
    const auto sighting_of = [&](const auto& message) -> std::optional<Sighting> {
        const Vec2 position = Vec2{message.x(), message.y()} / millimetres;
        if (is_near(field_, position) && std::isfinite(message.confidence()))
            return Sighting{position, message.confidence()};
        listener_.drop(Fault::not_a_number);
        return std::nullopt;
    };
    for (const ssl::Ball& ball : frame.balls()) {
        if (const std::optional<Sighting> sighting = sighting_of(ball)) camera.balls.push_back(*sighting);
    }
    for (const Team team : both_teams) {
        for (const ssl::Robot& robot : team == Team::blue ? frame.blue() : frame.yellow()) {
            std::optional<Sighting> sighting = sighting_of(robot);
            if (!sighting) continue;
            if (robot.id() >= max_robots_per_team) {
                listener_.drop(Fault::unknown_robot);
            } else if (!std::isfinite(robot.orientation())) {
                listener_.drop(Fault::not_a_number);
            } else if (robot.has_id() && robot.has_orientation()) {
                sighting->robot = {{team, static_cast<int>(robot.id())},
                                   {sighting->position, Angle::from_radians(robot.orientation())}};
            }
            camera.robots.push_back(*sighting);
        }
    }
    std::erase_if(cameras_, [&](const auto& entry) { return camera.arrival - entry.second.arrival > camera_life; });
    cameras_[frame.camera()] = std::move(camera);
    has_frame_ |= cameras_.begin()->first == frame.camera();
    return true;
}

/// Where two sightings are of one thing, the more confident counts.
void SslVisionReceiver::merge() {
    std::vector<Sighting> balls;
    std::vector<Sighting> robots;
    for (const auto& entry : cameras_) {
        balls.insert(balls.end(), entry.second.balls.begin(), entry.second.balls.end());
        robots.insert(robots.end(), entry.second.robots.begin(), entry.second.robots.end());
    }
    const Camera& first = cameras_.begin()->second;
    observation_ = {.time = clock_.time_of(first.stamp, first.arrival)};
    if (!balls.empty()) observation_.ball = std::ranges::max(balls, {}, &Sighting::confidence).position;

    std::ranges::stable_sort(robots, std::greater(),
                             [](const Sighting& one) { return std::pair(one.robot.has_value(), one.confidence); });
    std::vector<Vec2> taken;
    for (const Sighting& sighting : robots) {
        const auto is_here = [&](Vec2 other) { return distance(other, sighting.position) < field_.robot_size / 2; };
        if (sighting.robot) {
            if (std::ranges::count(observation_.robots, sighting.robot->id, &SeenRobot::id) > 0) continue;
            observation_.robots.push_back(*sighting.robot);
        } else {
            if (observation_.strangers.size() == 2 * max_robots_per_team || std::ranges::any_of(taken, is_here))
                continue;
            observation_.strangers.push_back(sighting.position);
        }
        taken.push_back(sighting.position);
    }
}

}  // namespace mirobridge::league
