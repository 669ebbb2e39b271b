#include "radio/calibration/motor_curves.hpp"

namespace mirobridge::radio {
namespace {

/// max(0, x), as a hyperbola.
double rounded_hinge(double x, double width) {
    return (x + std::sqrt(x * x + width * width)) / 2;
}

}  // namespace

void MotorCurves::for_each_figure(const DriveFigureVisitor& visit) {
    for (Motor* motor : {&left_, &right_}) {
        visit(motor->dead_zone, {"dead_zone", -0.5, 0.8});
        visit(motor->slope, {"slope", 0.05, 20});
        visit(motor->knee, {"knee", 0.2, 0.95});
        visit(motor->flattening, {"flattening", -2, 0.99});
        visit(motor->backward_gain, {"backward_gain", 0.3, 3});
        visit(motor->backward_dead_zone, {"backward_dead_zone", -0.3, 0.3});
    }
    visit(dead_zone_width_, {"dead_zone_width", 0.001, 0.4});
    visit(knee_width_, {"knee_width", 0.001, 0.8});
}

double MotorCurves::effort_at(const Motor& motor, double throttle, bool backward) const {
    const double bent = throttle - motor.flattening * rounded_hinge(throttle - motor.knee, knee_width_);
    const double dead_zone = motor.dead_zone + (backward ? motor.backward_dead_zone : 0);
    return (backward ? motor.backward_gain : 1) * motor.slope * rounded_hinge(bent - dead_zone, dead_zone_width_);
}

void MotorCurves::apply_to(DriveModel& model) const {
    const std::array curves = curves_of(model);
    for (std::size_t i = 0; i < curves.size(); ++i) {
        for (std::size_t knot = 1; knot <= SpeedCurve::intervals; ++knot) {
            const double throttle = static_cast<double>(knot) / SpeedCurve::intervals;
            curves[i]->efforts[knot] = effort_at(i < 2 ? left_ : right_, throttle, i % 2 == 1);
        }
    }
}

void MotorCurves::add_priors(std::vector<double>& residuals) const {
    for (const Motor* motor : {&left_, &right_}) {
        residuals.insert(residuals.end(), {motor->flattening / 0.5, (motor->knee - Motor{}.knee) / 0.1,
                                           (motor->backward_gain - 1) / 0.02, motor->backward_dead_zone / 0.001});
    }
    residuals.insert(residuals.end(),
                     {(left_.dead_zone - right_.dead_zone) / 0.005, (left_.slope / right_.slope - 1) / 0.05,
                      (left_.knee - right_.knee) / 0.02, (left_.flattening - right_.flattening) / 0.02,
                      dead_zone_width_ / 0.02, knee_width_ / 0.05});
}

std::array<SpeedCurve*, 4> curves_of(DriveModel& model) {
    return {&model.left.forward, &model.left.backward, &model.right.forward, &model.right.backward};
}

}  // namespace mirobridge::radio
