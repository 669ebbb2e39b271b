#pragma once

#include "core/strategy/strategy.hpp"

namespace mirobridge {

/// A test of the calibration: the highest-numbered robot drives a figure of eight, on two circles that touch at the
/// centre spot.
class FigureEight final : public Strategy {
public:
    /// In m/s and m.
    explicit FigureEight(double speed = 0.8, double radius = 0.25) : speed_(speed), radius_(radius) {}
    /// For robots with much grip. It is as wide as the smallest field allows.
    static FigureEight fast() { return FigureEight(1.2, 0.32); }

    Orders decide(const Situation& situation) override;
    void world_jumped() override { under_way_ = false; }
    bool lines_up() const override { return false; }

    /// How far `point` is from the figure.
    double distance_from(Vec2 point) const;

private:
    WheelSpeeds follow(const Player& player);

    double speed_;
    double radius_;
    bool under_way_ = false;
    double circle_ = 1;  ///< 1 on the circle at +x, which is driven counter-clockwise, and -1 on the other
    bool past_halfway_ = false;
};

}  // namespace mirobridge
