#include "tools/app/runtime/sight.hpp"

#include <thread>

#include "core/world/mbot.hpp"
#include "tools/app/league/ssl_vision.hpp"
#include "tools/app/runtime/cameras.hpp"
#include "tools/os/clock.hpp"

namespace mirobridge::runtime {
namespace {

class SslVision final : public Sight {
public:
    SslVision(const config::LabCamera& camera, const Field& field)
        : source_(camera.capture.source), receiver_(*camera.ssl_vision, field) {}

    const Observation* next(Seconds patience) override {
        const Observation* observation = receiver_.next(patience);
        picked_up_ = wall_time();
        return observation;
    }
    std::span<const View> views() const override { return {}; }
    Seconds picked_up() const override { return picked_up_; }
    const std::string& source() const override { return source_; }
    bool ended() const override { return false; }
    bool is_live() const override { return true; }
    std::vector<std::string> take_warnings() override { return receiver_.drops().take_warnings(); }

private:
    std::string source_;
    league::SslVisionReceiver receiver_;
    Seconds picked_up_{};
};

/// For robots that go by their own sensors: it sees nothing, and only keeps time.
class Metronome final : public Sight {
public:
    explicit Metronome(bool lockstep) : lockstep_(lockstep) {}

    const Observation* next(Seconds patience) override {
        const Seconds now = wall_time();
        const Seconds due = lockstep_ ? nothing_.time + mbot_period : std::max(nothing_.time + mbot_period, now);
        if (!lockstep_ && due > now + patience) return nullptr;
        if (!lockstep_) std::this_thread::sleep_for(due - now);
        nothing_.time = due;
        picked_up_ = wall_time();
        return &nothing_;
    }
    std::span<const View> views() const override { return {}; }
    Seconds picked_up() const override { return picked_up_; }
    const std::string& source() const override { return source_; }
    bool ended() const override { return false; }
    bool is_live() const override { return true; }
    std::vector<std::string> take_warnings() override { return {}; }

private:
    bool lockstep_;
    std::string source_ = "the robots' sensors";
    Observation nothing_;
    Seconds picked_up_{};
};

}  // namespace

std::unique_ptr<Sight> open_sight(const config::Lab& lab) {
    return open_sight(lab, require_camera(lab));
}

std::unique_ptr<Sight> open_sight(const config::Lab& lab, std::span<const vision::CameraCalibration> calibrations) {
    if (config::is_blind(lab)) return std::make_unique<Metronome>(in_lockstep(lab));
    if (lab.cameras.front().ssl_vision) return std::make_unique<SslVision>(lab.cameras.front(), lab.field);
    return std::make_unique<Cameras>(lab, calibrations);
}

}  // namespace mirobridge::runtime
