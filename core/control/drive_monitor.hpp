#pragma once

#include <array>
#include <optional>
#include <string>
#include <utility>

#include "core/control/throttle_history.hpp"

namespace mirobridge {

/// Compares how far each wheel of a real robot went with how far its model went, and keeps the model true: it follows
/// the battery, finds the dead zone of an uncalibrated motor, and notices a stall.
class DriveMonitor {
public:
    DriveMonitor(const DriveModel& model, bool calibrated);

    /// The model with what has been learnt.
    const DriveModel& model() const { return model_; }

    /// One sighting. `free` says that nothing is near enough to hold the robot back.
    void watch(Seconds time, const Pose& seen, bool free, const ThrottleHistory& throttles);
    /// Breaks the comparison off, as when the world jumps. What was learnt stays.
    void interrupt() { last_.reset(); }

    /// Whether this throttle would push a stalled motor on in the direction in which it stalled.
    bool strains(Throttle throttle) const;

    /// What the user should hear about this robot, once: "has a stalled left wheel…".
    std::optional<std::string> take_finding() { return std::exchange(finding_, std::nullopt); }

private:
    /// The model as it is, and with each adapted figure nudged, to see what that figure does.
    enum Variant : std::size_t { as_it_is, stronger, deader, variants };

    struct Wheel {
        double measured = 0;                      ///< m in this window
        std::array<double, variants> expected{};  ///< m in this window
        double throttle_sum = 0;                  ///< throttle × s in this window
        std::array<double, 3> covariance{};       ///< of strength, of both, and of the dead zone
        Seconds blocked_for{};
        double stalled_direction = 0;
        Seconds rest_until{};
    };
    struct Sighting {
        Seconds time;
        Pose pose;
    };

    void start_window(Seconds time);
    void close_window(Seconds time);
    void adapt(Wheel& wheel, WheelModel& model) const;
    void watch_for_stall(Wheel& wheel, WheelModel& model, const char* side, Seconds time);
    void judge_fit(Seconds time);
    void report(Seconds time, std::string finding);

    DriveModel model_;
    bool calibrated_;
    std::array<DriveModel, variants> nudged_;
    std::array<WheelSpeeds, variants> speeds_{};
    Wheel left_;
    Wheel right_;
    std::optional<Sighting> last_;
    Seconds window_start_{};
    Seconds free_since_{};
    double error_squares_ = 0;
    double travel_squares_ = 0;
    std::optional<std::string> finding_;
    std::optional<Seconds> last_report_;
    bool told_of_misfit_ = false;
    bool told_of_battery_ = false;
};

}  // namespace mirobridge
