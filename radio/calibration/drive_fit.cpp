#include "radio/calibration/drive_fit.hpp"

#include <array>

#include "core/fit/least_squares.hpp"
#include "radio/calibration/lost_frames.hpp"
#include "radio/calibration/mount_fit.hpp"
#include "radio/calibration/odometry.hpp"

namespace mirobridge::radio {
namespace {

/// Short stretches show lag and delay, and long ones the steady speeds. Each has the miss that is to be expected of it.
struct Scale {
    Seconds duration;
    Odometer tolerance;
};
constexpr std::array scales{Scale{Seconds(0.06), {0.0008, 0.012}}, Scale{Seconds(0.3), {0.002, 0.015}}};
/// m/s of second difference. The robust cost lets a curve bend sharply at a few knots, and keeps it straight elsewhere.
constexpr double bend_tolerance = 0.004;
/// The same between two curves of one robot. Their differences steer it, and noise in those adds up over a drive.
constexpr double likeness_tolerance = 0.003;
/// Up to here a curve is expected to bend. Held straight, it would pass its dead zone off as friction.
constexpr std::size_t dead_zone_knots = 5;
/// rad/s. Misses grow with the spin, and must not drown what play is mostly made of.
constexpr double fast_spin = 2;

std::array<SpeedCurve*, 4> curves_of(DriveModel& model) {
    return {&model.left.forward, &model.left.backward, &model.right.forward, &model.right.backward};
}

double bend_at(const SpeedCurve& curve, std::size_t knot) {
    return curve.efforts[knot - 1] - 2 * curve.efforts[knot] + curve.efforts[knot + 1];
}

/// Calls `visit(figure, least, most)` for every smooth figure, always in one order.
template <typename Visit>
void for_each_figure(DriveEstimate& estimate, Visit visit) {
    const auto visit_time = [&](Seconds& time, double least, double most) {
        double count = time.count();
        visit(count, least, most);
        time = Seconds(count);
    };
    DriveModel& model = estimate.model;
    visit_time(estimate.sensing.delay, 0, 0.4);
    visit(model.track, 0.02, 0.3);
    visit(model.grip, 1, 15);
    visit(model.agility, 0.4, 4);
    visit(model.balance, -0.03, 0.03);
    visit(estimate.mount.axle.y, -0.02, 0.02);
    for (WheelModel* wheel : {&model.left, &model.right}) {
        visit_time(wheel->lag, 0.015, 0.8);
        visit(wheel->friction, 0, 1.5);
    }
    for (SpeedCurve* curve : curves_of(model)) {
        for (std::size_t knot = 1; knot < curve->efforts.size(); ++knot) visit(curve->efforts[knot], 0, 12);
    }
}

/// One log, ready to be compared with models.
class Evidence {
public:
    /// Spins alone show too little of the four curves for one to be held to the shape of the others.
    Evidence(const DriveLog& log, ThrottleHistory throttles, Angle front, bool has_driven = false)
        : log_(&log), throttles_(std::move(throttles)), has_driven_(has_driven) {
        for (std::size_t i = 0; i < scales.size(); ++i) stretches_[i] = stretches_of(log, front, scales[i].duration);
    }

    void add_residuals(DriveEstimate& estimate, std::vector<double>& residuals) const {
        DriveModel& model = estimate.model;
        const std::vector<Odometer> odometry = model_odometry(*log_, throttles_, model, estimate.sensing.delay);
        for (std::size_t i = 0; i < scales.size(); ++i) {
            for (const Stretch& stretch : stretches_[i]) {
                const Odometer miss = miss_over(stretch, odometry, estimate.mount.axle.y);
                const double laxity = std::hypot(1.0, stretch.seen.turn / scales[i].duration.count() / fast_spin);
                residuals.push_back(miss.travel / (laxity * scales[i].tolerance.travel));
                residuals.push_back(miss.turn / (laxity * scales[i].tolerance.turn));
            }
        }
        const auto [left_forward, left_backward, right_forward, right_backward] = curves_of(model);
        const std::array ring{left_forward, left_backward, right_backward, right_forward};
        for (std::size_t i = 0; i < ring.size(); ++i) {
            for (std::size_t knot = 1; knot < SpeedCurve::intervals; ++knot) {
                const double bend = bend_at(*ring[i], knot);
                residuals.push_back(bend / (knot <= dead_zone_knots ? 5 * bend_tolerance : bend_tolerance));
                if (has_driven_)
                    residuals.push_back((bend - bend_at(*ring[(i + 1) % ring.size()], knot)) / likeness_tolerance);
            }
        }
        // Weak pulls toward a typical robot settle what the log does not show yet.
        const DriveModel typical;
        residuals.insert(
            residuals.end(),
            {(model.track - typical.track) / 0.002, (model.agility - typical.agility) / 0.1,
             (model.grip - typical.grip) / 1, estimate.mount.axle.y / 0.0005, model.balance / 0.001,
             (model.left.lag - model.right.lag) / Seconds(0.005), (model.left.friction - model.right.friction) / 0.02});
    }

    double cost(DriveEstimate& estimate) const {
        std::vector<double> residuals;
        add_residuals(estimate, residuals);
        return robust_cost(residuals);
    }

private:
    const DriveLog* log_;
    ThrottleHistory throttles_;
    bool has_driven_;
    std::array<std::vector<Stretch>, scales.size()> stretches_;
};

double fit_smooth_figures(const Evidence& evidence, DriveEstimate& estimate, int iterations) {
    std::vector<Unknown> unknowns;
    for_each_figure(estimate, [&](double figure, double least, double most) {
        unknowns.push_back({figure, least, most, (most - least) * 5e-4});
    });
    const double cost = fit_least_squares(
        unknowns,
        [&](std::span<const double> values, std::vector<double>& residuals) {
            for_each_figure(estimate,
                            [value = values.begin()](double& figure, double, double) mutable { figure = *value++; });
            evidence.add_residuals(estimate, residuals);
        },
        iterations);
    for_each_figure(
        estimate, [unknown = unknowns.begin()](double& figure, double, double) mutable { figure = unknown++->value; });
    return cost;
}

/// A wheel breaks away or it does not, so there is no slope to follow: each throttle nearby is tried.
void fit_breakaways(const Evidence& evidence, DriveEstimate& estimate) {
    constexpr double spacing = 0.01;
    constexpr int reach = 12;
    for (SpeedCurve* curve : curves_of(estimate.model)) {
        const double centre = curve->breakaway;
        std::pair best{evidence.cost(estimate), centre};
        for (int offset = -reach; offset <= reach; ++offset) {
            curve->breakaway = std::clamp(centre + offset * spacing, 0.0, 0.9);
            const double cost = evidence.cost(estimate);
            if (cost < best.first) best = {cost, curve->breakaway};
        }
        curve->breakaway = best.second;
    }
}

/// More friction with more effort gives the same steady speeds, and differs only in braking. Small steps stall in that
/// long valley, so the fit is also started from its other end.
void try_less_friction(const Evidence& evidence, DriveEstimate& estimate) {
    constexpr double share = 0.35;
    DriveEstimate other = estimate;
    for (WheelModel* wheel : {&other.model.left, &other.model.right}) {
        for (SpeedCurve* curve : {&wheel->forward, &wheel->backward}) {
            for (double& effort : curve->efforts) effort = std::max(0.0, effort - (1 - share) * wheel->friction);
        }
        wheel->friction *= share;
    }
    if (fit_smooth_figures(evidence, other, 8) < evidence.cost(estimate)) estimate = other;
}

/// A curve has to rise for its inverse to exist.
void make_curves_rise(DriveModel& model) {
    for (SpeedCurve* curve : curves_of(model)) {
        auto& efforts = curve->efforts;
        for (std::size_t knot = 1; knot < efforts.size(); ++knot)
            efforts[knot] = std::max(efforts[knot], efforts[knot - 1]);
    }
}

DriveEstimate improved(const DriveLog& log, DriveEstimate estimate, bool has_driven, bool last) {
    fit_mount(log, estimate.mount, estimate.model.side_slip);
    measure_noise(log, estimate.sensing);
    const Evidence as_sent(log, log.throttles, estimate.mount.front, has_driven);
    fit_smooth_figures(as_sent, estimate, 5);
    fit_breakaways(as_sent, estimate);
    fit_smooth_figures(as_sent, estimate, 5);
    if (last) {
        try_less_friction(as_sent, estimate);
        const Reception reception = find_lost_frames(log, estimate);
        estimate.sensing.loss = reception.loss;
        const Evidence as_heard(log, reception.throttles, estimate.mount.front, has_driven);
        fit_breakaways(as_heard, estimate);
        fit_smooth_figures(as_heard, estimate, 20);
    }
    make_curves_rise(estimate.model);
    return estimate;
}

}  // namespace

DriveModel guess_model(double breakaway) {
    DriveModel model;
    model.left.friction = model.right.friction = 0.6 * breakaway * model.left.effort_at(1);
    for (SpeedCurve* curve : curves_of(model)) curve->breakaway = breakaway;
    return model;
}

DriveEstimate first_fit(const DriveLog& log, const DriveEstimate& guess) {
    const Evidence evidence(log, log.throttles, guess.mount.front);
    std::pair best{1e300, guess};
    for (const double delay : {0.04, 0.11, 0.2}) {
        DriveEstimate estimate = guess;
        estimate.sensing.delay = Seconds(delay);
        const double cost = fit_smooth_figures(evidence, estimate, 12);
        if (cost < best.first) best = {cost, estimate};
    }
    return improved(log, best.second, false, false);
}

DriveEstimate refit(const DriveLog& log, DriveEstimate estimate, bool last) {
    return improved(log, estimate, true, last);
}

}  // namespace mirobridge::radio
