#include "ssl_vision.pb.h"
#include "tools/app/league/service.hpp"
#include "tools/os/clock.hpp"

namespace mirobridge::league {
namespace {

constexpr double millimetres_a_metre = 1000;

template <typename Message>
Message& write_position(Vec2 position, Message& message) {
    message.set_confidence(1);
    message.set_x(static_cast<float>(position.x * millimetres_a_metre));
    message.set_y(static_cast<float>(position.y * millimetres_a_metre));
    message.set_pixel_x(0);
    message.set_pixel_y(0);
    return message;
}

class SslVisionService final : public Service {
public:
    explicit SslVisionService(const ServiceContext& context)
        : unidentified_(other(context.lab.team)), sender_(context.lab.network.ssl_vision, context.lab.network.reach) {}

    bool publish(const Outgoing& outgoing) override {
        const Observation& seen = outgoing.seen;
        const Seconds now = calendar_time();
        // Pictures keep their own spacing, which is truer than that of their sending.
        if (!start_) start_ = now - seen.time;
        ssl::Wrapper wrapper;
        ssl::Detections& frame = *wrapper.mutable_detections();
        frame.set_frame_number(frames_++);
        frame.set_captured((*start_ + seen.time).count());
        frame.set_sent(std::max(now.count(), frame.captured()));
        frame.set_camera(0);
        const auto add_robot = [&](Team team, Vec2 position) -> ssl::Robot& {
            return write_position(position, team == Team::blue ? *frame.add_blue() : *frame.add_yellow());
        };
        if (seen.ball) write_position(*seen.ball, *frame.add_balls());
        for (const SeenRobot& robot : seen.robots) {
            ssl::Robot& message = add_robot(robot.id.team, robot.pose.position);
            message.set_id(static_cast<std::uint32_t>(robot.id.number));
            message.set_orientation(static_cast<float>(robot.pose.heading.radians()));
        }
        for (const Vec2 position : seen.unidentified) add_robot(unidentified_, position);
        sender_.send(wrapper.SerializeAsString());
        return false;
    }

private:
    Team unidentified_;
    Sender sender_;
    std::optional<Seconds> start_;
    std::uint32_t frames_ = 0;
};

}  // namespace

std::unique_ptr<Service> make_ssl_vision_service(const ServiceContext& context) {
    return std::make_unique<SslVisionService>(context);
}

}  // namespace mirobridge::league
