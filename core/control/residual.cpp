#include "core/control/residual.hpp"

#include <utility>

namespace mirobridge {
namespace {

constexpr Seconds shortest_residual{0.095};
/// Between two sightings. It allows for a camera with 3 frames a second.
constexpr Seconds longest_sighting_gap{0.35};
constexpr double parameter_step = 0.02;

bool is_jump(const Pose& from, const Pose& to, Seconds elapsed) {
    constexpr double fastest = 5;  // m/s
    return distance(from.position, to.position) > 0.03 + fastest * elapsed.count();
}

Travel derivative(const Travel& stepped, const Travel& plain) {
    return {(stepped.left - plain.left) / parameter_step, (stepped.right - plain.right) / parameter_step};
}

}  // namespace

Travel travel_between(const Pose& from, const Pose& to, double track, double likely_turn) {
    constexpr double nearly_half_a_turn = 2.9;  // rad
    double turn = (to.heading - from.heading).radians();
    if (std::abs(likely_turn) > nearly_half_a_turn)
        turn = likely_turn + Angle::from_radians(turn - likely_turn).radians();
    const Vec2 ahead = (from.heading + Angle::from_radians(turn / 2)).direction();
    const Vec2 step = to.position - from.position;
    const WheelSpeeds wheels = wheel_speeds(dot(step, ahead), turn, track);
    return {wheels.left, wheels.right, cross(ahead, step)};
}

ResidualMeter::ResidualMeter(const DriveModel& nominal) {
    predictions_[as_stored].model = nominal;
}

std::optional<Residual> ResidualMeter::measure(Seconds time, const Pose& seen, Contact contact,
                                               const DriveModel& adapted, const ThrottleHistory& throttles) {
    const std::optional<Sighting> last = std::exchange(last_, Sighting{time, seen});
    if (!last || time - last->time > longest_sighting_gap || is_jump(last->pose, seen, time - last->time)) {
        free_since_ = time;
        open_.reset();
        return std::nullopt;
    }
    if (!open_) start(last->time, adapted);
    if (contact != Contact::none) free_since_ = time;
    open_->contact = std::max(open_->contact, contact);

    const double turning_before = predictions_[as_adapted].travel.turning();
    throttles.for_each_step(last->time, time, [&](Throttle throttle, Seconds step) {
        open_->throttle.left += throttle.left * step.count();
        open_->throttle.right += throttle.right * step.count();
        open_->peak_throttle = std::max({open_->peak_throttle, std::abs(throttle.left), std::abs(throttle.right)});
        for (auto& [model, speeds, travel] : predictions_) {
            const WheelSpeeds before = std::exchange(speeds, accelerated(model, speeds, throttle, step));
            travel +=
                {(before.left + speeds.left) / 2 * step.count(), (before.right + speeds.right) / 2 * step.count()};
        }
    });
    const double likely_turn = (predictions_[as_adapted].travel.turning() - turning_before) * 2 / adapted.track;
    open_->measured += travel_between(last->pose, seen, adapted.track, likely_turn);
    if (time - open_->from <= shortest_residual) return std::nullopt;
    return finish(time, seen);
}

void ResidualMeter::start(Seconds time, const DriveModel& adapted) {
    open_ = {.from = time};
    for (const Variant variant : {as_adapted, stronger, deader}) predictions_[variant].model = adapted;
    for (const auto side : {&DriveModel::left, &DriveModel::right}) {
        (predictions_[stronger].model.*side).strength += parameter_step;
        (predictions_[deader].model.*side).extra_dead_zone += parameter_step;
    }
    for (Prediction& prediction : predictions_) prediction.travel = {};
}

Residual ResidualMeter::finish(Seconds time, const Pose& seen) {
    Residual residual = *std::exchange(open_, std::nullopt);
    residual.to = time;
    residual.pose = seen;
    residual.free_for = residual.from - free_since_;
    residual.throttle.left /= residual.duration().count();
    residual.throttle.right /= residual.duration().count();
    residual.expected = predictions_[as_adapted].travel;
    residual.nominal = predictions_[as_stored].travel;
    residual.by_strength = derivative(predictions_[stronger].travel, residual.expected);
    residual.by_dead_zone = derivative(predictions_[deader].travel, residual.expected);
    return residual;
}

}  // namespace mirobridge
