#include "radio/calibration/drive_fit.hpp"

#include <array>

#include "core/control/drive_figures.hpp"
#include "core/fit/least_squares.hpp"
#include "radio/calibration/link_fit.hpp"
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

/// Calls `visit` for every unknown, always in one order.
void for_each_unknown(DriveEstimate& estimate, const DriveFigureVisitor& visit) {
    double delay = estimate.sensing.delay.count();
    visit(delay, {"delay", 0, 0.4});
    estimate.sensing.delay = Seconds(delay);
    visit(estimate.sensing.shutter.x, {"shutter.x", -0.05, 0.05});
    visit(estimate.sensing.shutter.y, {"shutter.y", -0.05, 0.05});
    visit(estimate.mount.axle.y, {"axle.y", -0.02, 0.02});
    // A speed loop's curves are straight, so its strengths say all. Open-loop motors are fitted knot by knot.
    DriveModel& model = estimate.model;
    for_each_figure(model, [&](double& value, const DriveFigure& figure) {
        if (model.speed_loop || !figure.name.ends_with("strength")) visit(value, figure);
    });
    if (model.speed_loop) return;
    for (SpeedCurve* curve : curves_of(model)) {
        visit(curve->breakaway, {"breakaway", 0, 0.9});
        for (std::size_t knot = 1; knot < curve->efforts.size(); ++knot) visit(curve->efforts[knot], {"knot", 0, 12});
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
        add_misses(estimate, residuals);
        DriveModel& model = estimate.model;
        // Weak pulls toward a typical robot settle what the log does not show yet.
        const DriveModel typical;
        const Seconds like_lags = model.speed_loop ? Seconds(0.001) : Seconds(0.005);
        residuals.insert(
            residuals.end(),
            {(model.track - typical.track) / 0.002, (model.agility - typical.agility) / 0.1,
             (model.grip - typical.grip) / 1, estimate.mount.axle.y / 0.0005, model.balance / 0.001,
             (model.left.lag - model.right.lag) / like_lags, (model.left.friction - model.right.friction) / 0.02,
             estimate.sensing.shutter.x / 0.0005, estimate.sensing.shutter.y / 0.002});
        if (const std::optional<SpeedLoop>& loop = model.speed_loop) {
            residuals.insert(residuals.end(), {(loop->free_speed - SpeedLoop{}.free_speed) / 4,
                                               (loop->stall_acceleration - SpeedLoop{}.stall_acceleration) / 10,
                                               (model.left.strength / model.right.strength - 1) / 0.005});
        } else {
            residuals.insert(residuals.end(), {model.skid_friction / 0.03, model.load_transfer / 0.02});
            add_bends(model, residuals);
        }
    }

    double cost(DriveEstimate& estimate) const {
        std::vector<double> residuals;
        add_residuals(estimate, residuals);
        return robust_cost(residuals);
    }

    /// Akaike's criterion: the misses alone, and a price for each unknown.
    double score(DriveEstimate estimate) const {
        std::vector<double> residuals;
        add_misses(estimate, residuals);
        double unknowns = 0;
        for_each_unknown(estimate, [&](double&, const DriveFigure&) { ++unknowns; });
        return robust_cost(residuals) + unknowns;
    }

private:
    void add_misses(const DriveEstimate& estimate, std::vector<double>& residuals) const {
        const std::vector<Odometer> odometry = model_odometry(*log_, throttles_, estimate.model, estimate.sensing);
        for (std::size_t i = 0; i < scales.size(); ++i) {
            for (const Stretch& stretch : stretches_[i]) {
                const Odometer miss = miss_over(stretch, odometry, estimate.mount.axle.y);
                const double spin = stretch.seen.turn / scales[i].duration.count() / fast_spin;
                const double laxity = std::sqrt(1 + spin * spin);
                residuals.push_back(miss.travel / (laxity * scales[i].tolerance.travel));
                residuals.push_back(miss.turn / (laxity * scales[i].tolerance.turn));
            }
        }
    }

    void add_bends(DriveModel& model, std::vector<double>& residuals) const {
        const auto [left_forward, left_backward, right_forward, right_backward] = curves_of(model);
        const std::array ring{left_forward, left_backward, right_backward, right_forward};
        for (std::size_t i = 0; i < ring.size(); ++i) {
            residuals.push_back((ring[i]->breakaway - ring[(i + 1) % ring.size()]->breakaway) / 0.02);
            for (std::size_t knot = 1; knot < SpeedCurve::intervals; ++knot) {
                const double bend = bend_at(*ring[i], knot);
                residuals.push_back(bend / (knot <= dead_zone_knots ? 5 * bend_tolerance : bend_tolerance));
                if (has_driven_)
                    residuals.push_back((bend - bend_at(*ring[(i + 1) % ring.size()], knot)) / likeness_tolerance);
            }
        }
    }

    const DriveLog* log_;
    ThrottleHistory throttles_;
    bool has_driven_;
    std::array<std::vector<Stretch>, scales.size()> stretches_;
};

double fit_unknowns(const Evidence& evidence, DriveEstimate& estimate, int iterations) {
    std::vector<Unknown> unknowns;
    for_each_unknown(estimate, [&](double value, const DriveFigure& figure) {
        unknowns.push_back({value, figure.least, figure.most, (figure.most - figure.least) * 3e-4});
    });
    const double cost = fit_least_squares(
        unknowns,
        [&](std::span<const double> values, std::vector<double>& residuals) {
            auto next = values.begin();
            for_each_unknown(estimate, [&](double& value, const DriveFigure&) { value = *next++; });
            evidence.add_residuals(estimate, residuals);
        },
        iterations);
    auto next = unknowns.begin();
    for_each_unknown(estimate, [&](double& value, const DriveFigure&) { value = next++->value; });
    return cost;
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
    if (fit_unknowns(evidence, other, 8) < evidence.cost(estimate)) estimate = other;
}

/// A curve has to rise for its inverse to exist.
void make_curves_rise(DriveModel& model) {
    for (SpeedCurve* curve : curves_of(model)) {
        auto& efforts = curve->efforts;
        for (std::size_t knot = 1; knot < efforts.size(); ++knot)
            efforts[knot] = std::max(efforts[knot], efforts[knot - 1]);
    }
}

/// The best of several starts.
DriveEstimate fitted_from(const Evidence& evidence, std::vector<DriveEstimate> starts, int iterations) {
    std::pair best{1e300, starts.front()};
    for (DriveEstimate& start : starts) {
        const double cost = fit_unknowns(evidence, start, iterations);
        if (cost < best.first) best = {cost, start};
    }
    return best.second;
}

/// Speed loops, with a ramp and without, that drive about as the open-loop motors of `estimate` do.
std::vector<DriveEstimate> speed_loops_like(DriveEstimate estimate) {
    DriveModel& model = estimate.model;
    const double throttle = 0.8 * model.top_throttle;
    const double full_speed = (model.left.steady_speed(throttle) - model.right.steady_speed(-throttle)) / 2 / throttle;
    const SpeedCurve curve = SpeedCurve::straight(std::max(full_speed, 0.1));
    model.left = model.right = {curve, curve, 0.02, Seconds(0.025)};
    model.grip = DriveModel{}.grip;
    model.agility = DriveModel{}.agility;
    model.skid_friction = model.load_transfer = 0;
    const Seconds delay = estimate.sensing.delay;
    std::vector<DriveEstimate> starts;
    for (const double ramp : {2.5, 6.0, SpeedLoop::no_ramp}) {
        for (const double share : {0.7, 1.0}) {
            model.speed_loop = {.feedforward = 0.7, .integral_time = Seconds(0.07), .ramp = ramp};
            estimate.sensing.delay = delay * share;
            starts.push_back(estimate);
        }
    }
    return starts;
}

void tidy(DriveEstimate& estimate) {
    make_curves_rise(estimate.model);
    fold_strength_into_curves(estimate.model);
}

/// Puts the best first, and drops one that is far behind.
void rank(const Evidence& evidence, std::vector<DriveEstimate>& candidates, double far_behind) {
    if (candidates.size() < 2) return;
    const auto score = [&](const DriveEstimate& estimate) {
        // With so slow an integral, it is an open-loop motor that happens to have a straight curve.
        const std::optional<SpeedLoop>& loop = estimate.model.speed_loop;
        return evidence.score(estimate) * (loop && loop->integral_time > Seconds(1) && loop->ramp > 20 ? 1.1 : 1);
    };
    const double ratio = score(candidates[1]) / score(candidates[0]);
    if (ratio < 1) std::swap(candidates[0], candidates[1]);
    if (std::max(ratio, 1 / ratio) > far_behind) candidates.pop_back();
}

}  // namespace

DriveModel guess_model(double breakaway) {
    DriveModel model;
    model.left.friction = model.right.friction = 0.6 * breakaway * model.left.effort_at(1);
    for (SpeedCurve* curve : curves_of(model)) curve->breakaway = breakaway;
    return model;
}

DriveFit::DriveFit(const DriveLog& log, const DriveEstimate& guess) {
    const Evidence evidence(log, log.throttles, guess.mount.front);
    std::vector<DriveEstimate> starts;
    for (const double delay : {0.04, 0.11, 0.2}) starts.emplace_back(guess).sensing.delay = Seconds(delay);
    DriveEstimate open_loop = fitted_from(evidence, starts, 12);
    fit_mount(log, open_loop.mount, open_loop.model.side_slip);
    measure_noise(log, open_loop.sensing);
    fit_unknowns(evidence, open_loop, 6);
    candidates_ = {open_loop, fitted_from(evidence, speed_loops_like(open_loop), 20)};
    std::ranges::for_each(candidates_, tidy);
    rank(evidence, candidates_, 1e9);
}

void DriveFit::refit(const DriveLog& log, bool thorough) {
    for (DriveEstimate& estimate : candidates_) {
        fit_mount(log, estimate.mount, estimate.model.side_slip);
        measure_noise(log, estimate.sensing);
    }
    const Angle front = best().mount.front;
    const Evidence evidence(log, thorough ? fit_link(log, candidates_.front()) : log.throttles, front, true);
    for (DriveEstimate& estimate : candidates_) {
        if (thorough) estimate.sensing = best().sensing;
        fit_unknowns(evidence, estimate, 10);
        if (thorough && !estimate.model.speed_loop) try_less_friction(evidence, estimate);
        if (thorough) fit_unknowns(evidence, estimate, 15);
        tidy(estimate);
    }
    rank(evidence, candidates_, thorough ? 1.2 : 2);
}

}  // namespace mirobridge::radio
