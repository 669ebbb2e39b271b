#pragma once

#include <functional>

#include "core/loop/arena.hpp"
#include "radio/calibration/rig.hpp"
#include "tools/testbed/twin/emulated_lab.hpp"

namespace mirobridge::test {

/// The twin's robots with no video or serial bytes between: its poses get a camera's noise, and its throttles
/// the steps of a signed byte. It serves as a rig and as a real arena, many times faster than the whole twin.
class DirectLab final : public radio::Rig, public Arena {
public:
    static constexpr Seconds period{1.0 / 60};  ///< of a machine-vision camera
    static constexpr double throttle_step = 1.0 / 127;

    /// By default, it has the usual rate of its kind of camera.
    explicit DirectLab(const twin::LabSettings& settings, std::optional<Seconds> frame_period = {});

    Seconds frame_period() const { return frame_period_; }
    /// The camera looks straight down on the centre spot, with +y at the top of the picture.
    const twin::Lens& lens() const { return lens_; }
    twin::EmulatedLab& lab() { return lab_; }
    /// The least gap so far between a robot's centre and the walls, and between two robots' centres.
    double nearest_wall() const { return nearest_wall_; }
    double nearest_robot() const { return nearest_robot_; }

    const Observation& picture() const override { return picture_; }
    void answer(int address, Throttle on_the_air) override;
    void pause_for(const std::function<void()>& work) override;
    void progress(const std::string& /*text*/) override {}

    void enter(const World& /*world*/) override {}
    Report observe() override { return {.observation = &picture_}; }
    void drive(std::span<const Command> commands) override;
    void leave() override { drive({}); }
    bool is_real(RobotId /*id*/) const override { return true; }
    std::optional<std::string> arm() override { return std::nullopt; }
    void disarm() override {}
    bool place(const World& /*world*/) override { return false; }

    /// How much of the lab's time a pause takes, as it would on the wall clock.
    Seconds pause{};
    /// Stands between a command and the robot, in place of a straight wire.
    std::function<Throttle(Throttle)> link = [](Throttle throttle) { return throttle; };
    /// Changes each picture, as a faulty camera or a hand would.
    std::function<void(Observation&)> spoil = [](Observation& /*picture*/) {};

private:
    void next_picture();

    twin::LabSettings settings_;
    Seconds frame_period_;
    twin::Lens lens_;
    twin::EmulatedLab lab_;
    PerRobot<int> addresses_;  ///< as at the start
    Random noise_;
    Observation picture_;
    double nearest_wall_ = 1e9;
    double nearest_robot_ = 1e9;
};

/// One body, under blue 0, with nothing else on the field.
twin::LabSettings lone_robot(std::uint64_t seed, int body = 0);

}  // namespace mirobridge::test
