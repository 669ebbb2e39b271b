#pragma once

namespace mirobridge {

/// A Kalman filter for one coordinate and its rate, disturbed by white acceleration.
class AxisFilter {
public:
    AxisFilter() = default;
    AxisFilter(double value, double deviation, double rate_deviation)
        : value_(value), value_variance_(deviation * deviation), rate_variance_(rate_deviation * rate_deviation) {}

    double value() const { return value_; }
    double rate() const { return rate_; }

    /// Moves on by `dt` to where a model expects it. `wander` is how far the rate strays from that in a second.
    void predict(double dt, double value, double rate, double wander) {
        value_ = value;
        rate_ = rate;
        value_variance_ += dt * (2 * covariance_ + dt * rate_variance_);
        covariance_ += dt * rate_variance_;
        disturb(dt, wander * wander);
    }

    /// `innovation` is what was measured less `value()`, and `dt` the time since the last measurement.
    void correct(double innovation, double deviation, double dt) {
        const double noise = deviation * deviation;
        // Far more than noise explains is a collision or a kick: trust the past less, and catch up at once.
        const double excess = innovation * innovation / (surprise * surprise) - (value_variance_ + noise);
        if (excess > 0 && dt > 0) disturb(dt, 3 * excess / (dt * dt * dt));

        const double value_gain = value_variance_ / (value_variance_ + noise);
        const double rate_gain = covariance_ / (value_variance_ + noise);
        value_ += value_gain * innovation;
        rate_ += rate_gain * innovation;
        rate_variance_ -= rate_gain * covariance_;
        covariance_ *= 1 - value_gain;
        value_variance_ *= 1 - value_gain;
    }

private:
    static constexpr double surprise = 3;  ///< standard deviations

    void disturb(double dt, double density) {
        value_variance_ += density * dt * dt * dt / 3;
        covariance_ += density * dt * dt / 2;
        rate_variance_ += density * dt;
    }

    double value_ = 0;
    double rate_ = 0;
    double value_variance_ = 0;
    double covariance_ = 0;
    double rate_variance_ = 0;
};

}  // namespace mirobridge
