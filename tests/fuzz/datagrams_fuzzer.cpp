// All that comes over UDP: SimuroSot's text, and the messages of FIRASim, VSSReferee and ssl-vision. Every listener is
// given every datagram. They are separated by "|||", and the first byte of each says who sent it.
#include <cmath>

#include "config/lab.hpp"
#include "fira.pb.h"
#include "harness.hpp"
#include "ssl_vision.pb.h"
#include "tools/app/league/fira_arena.hpp"
#include "tools/app/league/server.hpp"
#include "tools/app/league/ssl_vision.hpp"
#include "vss_referee.pb.h"

namespace {
std::string_view arriving;
}

// In place of udp.cpp, so that nothing is sent or listened for.
namespace mirobridge::league {
Socket::Socket() : descriptor_(-1) {}
void Socket::send(const Endpoint& /*to*/, std::string_view bytes) const {
    fuzz::require(bytes.size() <= 1500, "what we send fits a client's buffer");
}
Sender::Sender(const Endpoint& to, Reach /*reach*/) : to_(to) {}
Listener::Listener(const Endpoint& /*at*/, Reach /*reach*/, const std::string& what, const std::string& /*key*/,
                   Drops& drops)
    : place_(what), drops_(&drops) {}
void Listener::drain(const Reader& read) {
    if (arriving.empty()) return;
    // A copy of its own size, so that reading past its end is noticed.
    const std::vector<char> bytes(arriving.begin() + 1, arriving.end());
    const Endpoint from{{127, 0, 0, 1}, static_cast<std::uint16_t>(arriving.front() & 3)};
    if (!read({bytes.data(), bytes.size()}, from)) drop(Fault::malformed);
}
void Listener::drain_until(const Reader& read, const bool& /*done*/, Seconds /*patience*/) {
    drain(read);
}
bool await_datagram(std::span<const Listener* const> /*listeners*/, Seconds /*patience*/) {
    return false;
}
std::optional<std::string> multicast_trouble(const std::vector<Endpoint>& /*addresses*/) {
    return std::nullopt;
}
bool is_closed(const Endpoint& /*address*/) {
    return true;
}
}  // namespace mirobridge::league

namespace mirobridge::fuzz {
namespace {

using namespace league;

const config::Lab& lab() {
    static const config::Lab lab = config::load_lab("", {"field=mirosot-middle"});
    return lab;
}

std::string fira_frame() {
    fira::Environment message;
    message.set_milliseconds(16);
    message.mutable_frame()->mutable_ball()->set_x(0.1);
    fira::Robot& robot = *message.mutable_frame()->add_yellow();
    robot.set_id(1), robot.set_x(0.2), robot.set_orientation(1);
    message.mutable_frame()->add_yellow()->set_id(2);
    return "0" + message.SerializeAsString();
}

std::string fira_packet() {
    fira::Packet message;
    fira::Command& command = *message.mutable_commands()->add_robots();
    command.set_id(1), command.set_left(10), command.set_right(-10);
    message.mutable_replacement()->mutable_ball()->set_vx(1);
    fira::Robot& robot = *message.mutable_replacement()->add_robots()->mutable_robot();
    robot.set_id(2), robot.set_x(0.2), robot.set_orientation(90);
    return "0" + message.SerializeAsString();
}

std::string call_and_placement() {
    vss::Call call;
    call.set_kind(vss::Call::FREE_BALL), call.set_colour(vss::NOBODY), call.set_quadrant(2);
    call.set_half(vss::Call::FIRST);
    vss::Placement placement;
    placement.mutable_frame()->set_colour(vss::YELLOW);
    vss::Placement::Robot& robot = *placement.mutable_frame()->add_robots();
    robot.set_id(1), robot.set_x(0.3), robot.set_degrees(45);
    return "0" + call.SerializeAsString() + "|||0" + placement.SerializeAsString();
}

std::string detections(std::uint32_t camera) {
    ssl::Wrapper message;
    ssl::Detections& frame = *message.mutable_detections();
    frame.set_camera(camera), frame.set_captured(1e9);
    frame.add_balls()->set_x(100);
    frame.add_yellow()->set_confidence(0.5);
    ssl::Robot& robot = *frame.add_blue();
    robot.set_id(1), robot.set_x(200), robot.set_orientation(1);
    return "0" + message.SerializeAsString();
}

void check(RobotId id) {
    require(id.number >= 0 && id.number < max_robots_per_team, "a robot could exist");
}

void check(Vec2 place) {
    require(is_near(lab().field, place), "a place is near the field");
}

void check(const std::vector<SeenRobot>& robots) {
    for (const SeenRobot& robot : robots) {
        check(robot.id);
        check(robot.pose.position);
        require(robot.pose.heading.size() <= pi, "a heading is an angle");
    }
}

void check(const Incoming& incoming) {
    for (const Incoming::Wheels& wheels : incoming.wheels) {
        check(wheels.id);
        require(std::isfinite(wheels.speeds.left) && std::isfinite(wheels.speeds.right), "speeds are numbers");
    }
    check(incoming.wishes);
    for (const Incoming::Move& move : incoming.moved) check(std::vector{SeenRobot{move.id, move.pose}});
    if (incoming.ball) check(incoming.ball->position);
    for (const Ruling& ruling : incoming.rulings) check(ruling.place.value_or(Vec2{}));
}

void check(const Observation* observation, Seconds& last_time) {
    if (observation == nullptr) return;
    require(observation->time >= std::exchange(last_time, observation->time), "time goes forward");
    check(observation->robots);
    check(observation->ball.value_or(Vec2{}));
    for (const Vec2 robot : observation->unidentified) check(robot);
    for (const SeenRobot& robot : observation->robots)
        require(std::ranges::count(observation->robots, robot.id, &SeenRobot::id) == 1, "a robot is seen once");
}

}  // namespace

std::vector<std::string> seeds() {
    return {fira_frame(), fira_packet(), call_and_placement(), detections(1) + "|||" + detections(0),
            ("0(init Alpha)|||1(init Beta)|||0((player left 1) 10 -10) ((player left 11) 1.5e2 0)|||"
             "1((player right 3) 127 -127)|||2(init Gamma)")};
}

void try_input(std::string_view input) {
    Drops drops;
    const ServiceContext context{lab(), {true, input.size() % 2 == 0}, drops};
    const std::array services{make_fira_service(context), make_referee_service(context),
                              make_outside_referee_service(context), make_simurosot_service(context)};
    SslVisionReceiver vision({}, lab().field);
    static const std::string first_frame = fira_frame();
    arriving = first_frame;
    FiraArena arena({.field = lab().field}, {}, Reach::machine);

    World world{.ball = BallState{}};
    Seconds vision_time{};
    Seconds arena_time{};
    while (!input.empty()) {
        arriving = take_until(input, "|||");
        world.time += Seconds(0.1);
        Incoming incoming;
        for (const std::unique_ptr<Service>& service : services) {
            service->receive(ClientFrame(Side::right), incoming);
            if (arriving.find("(init") == 1)
                service->publish({world, {}, {}, ClientNumbers(lab().field.robots_per_team)});
        }
        check(incoming);
        check(vision.next({}), vision_time);
        check(arena.observe().observation, arena_time);
    }
}

}  // namespace mirobridge::fuzz
