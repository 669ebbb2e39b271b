#pragma once

#include <vector>

#include "core/control/drive_figures.hpp"

namespace mirobridge::radio {

/// The speed curves of two open-loop motors: each a dead zone and two straight parts, with rounded corners. Free knots
/// would follow the fit's other errors, and a wave of 5 mm/s in one curve steers a robot 3 cm aside in a second.
class MotorCurves {
public:
    MotorCurves() = default;
    MotorCurves(double dead_zone, double slope) : left_{dead_zone, slope}, right_(left_) {}

    void for_each_figure(const DriveFigureVisitor& visit);
    /// Sets the efforts of the model's curves.
    void apply_to(DriveModel& model) const;
    /// Appends the weak pulls toward like and straight curves, which settle what a log does not show.
    void add_priors(std::vector<double>& residuals) const;

private:
    struct Motor {
        double dead_zone = 0.05;        ///< throttle
        double slope = 1.6;             ///< m/s for a whole throttle, up to the knee
        double knee = 0.6;              ///< throttle
        double flattening = 0.1;        ///< the share of the slope that is lost at the knee
        double backward_gain = 1;       ///< to forward
        double backward_dead_zone = 0;  ///< beyond the forward one
    };

    double effort_at(const Motor& motor, double throttle, bool backward) const;

    Motor left_;
    Motor right_;
    // The throttle over which each corner is rounded.
    double dead_zone_width_ = 0.02;
    double knee_width_ = 0.05;
};

/// Left forward, left backward, right forward, right backward.
std::array<SpeedCurve*, 4> curves_of(DriveModel& model);

}  // namespace mirobridge::radio
