#include "tools/app/league/ssl_vision.hpp"

#include "ssl_vision.pb.h"
#include "tools/app/league/protobuf_bytes.hpp"
#include "tools/app/league/service.hpp"
#include "tools/os/clock.hpp"

namespace mirobridge::league {
namespace {

constexpr double millimetres = 1000;
constexpr std::uint32_t most_cameras = 16;
/// A camera that has said nothing for this long no longer counts.
constexpr Seconds camera_life{0.12};
/// Long enough for the silence to have disarmed the robots before another machine is heard.
constexpr Seconds sender_life{2};
/// What vss-vision sends while it sees no ball, in mm. On a larger field this is inside the walls.
constexpr Vec2 lost_ball{-850, 650};

}  // namespace

// Naming a source is saying that it is to be heard, on whichever machine it is.
SslVisionReceiver::SslVisionReceiver(const Endpoint& source, Field field)
    : field_(std::move(field)), listener_(source, Reach::lan, "ssl-vision packets", "camera.source", drops_) {}

const Observation* SslVisionReceiver::next(Seconds patience) {
    has_frame_ = false;
    listener_.drain_until([this](std::string_view bytes, const Endpoint& from) { return read(bytes, from); },
                          has_frame_, patience);
    if (!has_frame_) return nullptr;
    merge();
    return &observation_;
}

bool SslVisionReceiver::read(std::string_view bytes, const Endpoint& from) {
    ssl::Wrapper wrapper;
    if (!parse(bytes, wrapper) || wrapper.detections().camera() >= most_cameras) return false;
    // It may hold only the field's geometry, which the lab file gives.
    if (!wrapper.has_detections()) return true;
    const ssl::Detections& frame = wrapper.detections();
    Camera camera{Seconds(frame.captured()), wall_time()};
    if (!is_its_sender(frame.camera(), from, camera.arrival)) {
        listener_.drop(Fault::second_sender);
        return true;
    }
    const auto detection_of = [&](const auto& message) -> std::optional<Detection> {
        const Vec2 position = Vec2{message.x(), message.y()} / millimetres;
        if (is_near(field_, position) && std::isfinite(message.confidence()))
            return Detection{{position}, message.confidence()};
        listener_.drop(Fault::not_a_number);
        return std::nullopt;
    };
    for (const ssl::Ball& ball : frame.balls()) {
        if (Vec2{ball.x(), ball.y()} == lost_ball) continue;
        if (const std::optional<Detection> detection = detection_of(ball)) camera.balls.push_back(*detection);
    }
    for (const Team team : both_teams) {
        for (const ssl::Robot& robot : team == Team::blue ? frame.blue() : frame.yellow()) {
            std::optional<Detection> detection = detection_of(robot);
            if (!detection) continue;
            if (robot.id() >= max_robots_per_team) {
                listener_.drop(Fault::unknown_robot);
            } else if (!std::isfinite(robot.orientation())) {
                listener_.drop(Fault::not_a_number);
            } else if (robot.has_id() && robot.has_orientation()) {
                detection->robot = {team, static_cast<int>(robot.id())};
                detection->pose.heading = Angle::from_radians(robot.orientation());
            }
            camera.robots.push_back(*detection);
        }
    }
    std::erase_if(cameras_, [&](const auto& entry) { return camera.arrival - entry.second.arrival > camera_life; });
    cameras_[frame.camera()] = std::move(camera);
    has_frame_ |= cameras_.begin()->first == frame.camera();
    return true;
}

/// The next field's vision program may send to the same group.
bool SslVisionReceiver::is_its_sender(std::uint32_t camera, const Endpoint& from, Seconds now) {
    const auto known = senders_.find(camera);
    if (known != senders_.end() && known->second.from.address != from.address &&
        now - known->second.heard < sender_life)
        return false;
    senders_[camera] = {from, now};
    return true;
}

void SslVisionReceiver::merge() {
    std::vector<Detection> balls;
    std::vector<Detection> robots;
    for (const auto& entry : cameras_) {
        balls.insert(balls.end(), entry.second.balls.begin(), entry.second.balls.end());
        robots.insert(robots.end(), entry.second.robots.begin(), entry.second.robots.end());
    }
    const Camera& first = cameras_.begin()->second;
    observation_ =
        association_.observe(clock_.time_of(first.stamp, first.arrival), std::move(balls), std::move(robots));
}

}  // namespace mirobridge::league
