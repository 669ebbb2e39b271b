#include "tools/testbed/bench/latency.hpp"

#include <unistd.h>

#include <filesystem>
#include <thread>

#include "config/built_in_strategies.hpp"
#include "config/radio_format.hpp"
#include "core/error.hpp"
#include "core/loop/loop.hpp"
#include "core/statistics.hpp"
#include "radio/link/transmitter.hpp"
#include "tools/sdk/programs/installation.hpp"
#include "tools/testbed/twin/radio_in.hpp"
#include "vision/detect/detector.hpp"

namespace mirobridge::bench {
namespace {

/// The real arena's work, on frames that are already in memory.
class ClipArena final : public Arena {
public:
    ClipArena(const Clip& clip, const radio::LinkSettings& link)
        : clip_(&clip),
          detector_(clip.calibration, clip.field),
          transmitter_({.guardian = programs::guardian_program(), .links = {link}}) {}

    void enter(const World& /*world*/) override {}
    Report observe() override {
        vision::to_observation(detector_.detect(picture_.frame()), observation_);
        return {.observation = &observation_};
    }
    void drive(std::span<const Command> commands) override {
        on_the_air_.clear();
        for (const Command& command : commands) on_the_air_.push_back({command.id.number, command.throttle});
        transmitter_.send(0, on_the_air_);
    }
    void leave() override { disarm(); }
    bool is_real(RobotId /*id*/) const override { return true; }
    std::optional<std::string> arm() override { return transmitter_.arm(); }
    void disarm() override { transmitter_.disarm(); }
    bool place(const World& /*world*/) override { return false; }

    /// What happens before a frame is there: the radio's news is read, and capture copies the frame in.
    void await_frame() {
        transmitter_.poll();
        vision::copy_frame(clip_->frame(frames_++), picture_);
    }
    bool armed() const { return transmitter_.armed(); }

private:
    const Clip* clip_;
    vision::Detector detector_;
    radio::Transmitter transmitter_;
    std::size_t frames_ = 0;
    vision::Picture picture_;
    Observation observation_;
    std::vector<radio::RobotCommand> on_the_air_;
};

}  // namespace

Latency frame_to_radio(const Clip& clip, int frames) {
    using Clock = std::chrono::steady_clock;
    constexpr int warm_up = 30;
    constexpr Seconds period{1.0 / 60};
    radio::LinkSettings link{.format = config::load_radio_format("team-int8"), .addresses = {0, 1, 2, 3, 4}};
    link.port = std::filesystem::temp_directory_path() / ("mirobridge-bench-" + std::to_string(::getpid()));
    twin::RadioIn robots(link.port, link.format, link.addresses);

    ClipArena arena(clip, link);
    Setup setup{clip.field};
    for (const int number : link.addresses) setup.bodies[{Team::blue, number}].calibrated = true;
    const auto strategy = make_built_in_strategy("default");
    Loop loop(setup, arena, {strategy.get(), nullptr});
    loop.arm();

    std::vector<double> seconds;
    for (int frame = -warm_up; frame < frames; ++frame) {
        robots.listen(Seconds(0));
        arena.await_frame();
        const Clock::time_point start = Clock::now();
        loop.sense();
        loop.act();
        robots.listen(Seconds(0.5));
        if (frame >= 0) seconds.push_back(Seconds(Clock::now() - start).count());
        if (!arena.armed())
            throw Error("the machine was so busy that the radio disarmed itself; try again when it is quiet");
        std::this_thread::sleep_until(start + period);
    }
    return {Seconds(median(seconds)), Seconds(quantile(seconds, 0.99)), Seconds(quantile(seconds, 1))};
}

}  // namespace mirobridge::bench
