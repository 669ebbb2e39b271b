#pragma once

#include "core/strategy/strategy.hpp"

namespace mirobridge {

/// A test of the calibration: the highest-numbered robot drives a figure of eight, on two circles that touch at the
/// centre spot.
class FigureEight final : public Strategy {
public:
    static constexpr double radius = 0.25;  ///< m
    static constexpr double speed = 0.8;    ///< m/s

    Orders decide(const Situation& situation) override;
    void world_jumped() override { under_way_ = false; }
    bool lines_up() const override { return false; }

    /// How far `point` is from the figure.
    static double distance_from(Vec2 point);

private:
    WheelSpeeds follow(const Player& player);

    bool under_way_ = false;
    double circle_ = 1;  ///< 1 on the circle at +x, which is driven counter-clockwise, and -1 on the other
    bool past_halfway_ = false;
};

}  // namespace mirobridge
