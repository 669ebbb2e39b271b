#include "tests/lab/direct_lab.hpp"

#include "config/top_designs.hpp"
#include "core/control/motor_map.hpp"

namespace mirobridge::test {
namespace {

/// The field's width fills nine tenths of the picture's height.
twin::Lens overhead_lens(const Field& field) {
    twin::Lens lens;
    lens.focal = 0.9 * lens.height * lens.elevation / field.width;
    return lens;
}

}  // namespace

DirectLab::DirectLab(const twin::LabSettings& settings, std::optional<Seconds> frame_period)
    : settings_(settings),
      frame_period_(frame_period.value_or(Seconds(1.0 / twin::usual_rate(settings.camera)))),
      lens_(overhead_lens(settings.field)),
      lab_(settings, config::load_top_designs()),
      noise_(settings.seed, 99) {
    for (const twin::EmulatedLab::Robot& robot : lab_.robots()) addresses_[robot.id] = robot.address;
    next_picture();
}

void DirectLab::answer(int address, Throttle on_the_air) {
    for (const twin::EmulatedLab::Robot& robot : lab_.robots()) {
        const bool meant = robot.id.team == settings_.team && robot.address == address;
        lab_.hear(robot.id.team, robot.address, meant ? link(quantised(on_the_air, throttle_step)) : Throttle{},
                  lab_.time());
    }
    next_picture();
}

void DirectLab::pause_for(const std::function<void()>& work) {
    work();
    for (const Seconds until = lab_.time() + pause; lab_.time() < until;) drive({});
}

void DirectLab::drive(std::span<const Command> commands) {
    for (const twin::EmulatedLab::Robot& robot : lab_.robots()) {
        const auto command = std::ranges::find(commands, robot.id, &Command::id);
        const Throttle throttle = command == commands.end() ? Throttle{} : quantised(command->throttle, throttle_step);
        lab_.hear(robot.id.team, addresses_[robot.id], link(throttle), lab_.time());
    }
    next_picture();
}

void DirectLab::next_picture() {
    lab_.advance(frame_period_);
    const auto blurred = [&](Vec2 point) { return point + Vec2{noise_.normal(0.0003), noise_.normal(0.0003)}; };
    picture_ = {.time = lab_.time()};
    for (const twin::Figure& figure : lab_.figures(lens_)) {
        const Pose& pose = figure.motion.pose;
        if (figure.top == nullptr) {
            picture_.ball = blurred(pose.position);
            continue;
        }
        nearest_wall_ = std::min(nearest_wall_, distance_to_edge(settings_.field, pose.position));
        for (const SeenRobot& other : picture_.robots)
            nearest_robot_ = std::min(nearest_robot_, distance(other.pose.position, pose.position));
        picture_.robots.push_back(
            {figure.top->id, {blurred(pose.position), pose.heading + Angle::from_degrees(noise_.normal(0.4))}});
    }
    spoil(picture_);
}

twin::LabSettings lone_robot(std::uint64_t seed, int body) {
    return {.seed = seed, .roster{{0, body}}, .opponents = false, .ball = twin::BallUse::absent};
}

}  // namespace mirobridge::test
