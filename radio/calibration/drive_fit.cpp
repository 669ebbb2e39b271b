#include "radio/calibration/drive_fit.hpp"

#include <array>

#include "core/control/drive_figures.hpp"
#include "core/fit/least_squares.hpp"
#include "radio/calibration/link_fit.hpp"
#include "radio/calibration/mount_fit.hpp"
#include "radio/calibration/odometry.hpp"
#include "radio/calibration/shutter_fit.hpp"

namespace mirobridge::radio {
namespace {

/// Short stretches show lag and delay, and long ones the steady speeds. Each has the miss that is to be expected of it.
struct Scale {
    Seconds duration;
    Odometer tolerance;
};
constexpr std::array scales{Scale{Seconds(0.06), {0.0008, 0.012}}, Scale{Seconds(0.3), {0.002, 0.015}},
                            Scale{Seconds(0.8), {0.004, 0.004}}};
// Misses grow with the spin and the acceleration, and must not drown what play is mostly made of.
constexpr double fast_spin = 5;            // rad/s
constexpr double hard_acceleration = 1.5;  // m/s²
constexpr double laxity_before_play = 1.5;

/// Calls `visit` for every unknown, always in one order.
void for_each_unknown(DriveEstimate& estimate, const DriveFigureVisitor& visit) {
    double delay = estimate.sensing.delay.count();
    visit(delay, {"delay", 0, 0.4});
    estimate.sensing.delay = Seconds(delay);
    visit(estimate.mount.axle.y, {"axle.y", -0.02, 0.02});
    // A speed loop's curves are straight, so its strengths say all. Open-loop motors have a family of curves.
    DriveModel& model = estimate.model;
    for_each_figure(model, [&](double& value, const DriveFigure& figure) {
        if (model.speed_loop || !figure.name.ends_with("strength")) visit(value, figure);
    });
    if (model.speed_loop) return;
    estimate.curves.for_each_figure(visit);
    estimate.curves.apply_to(model);
}

/// One log, ready to be compared with models.
class Evidence {
public:
    Evidence(const DriveLog& log, ThrottleHistory throttles, Angle front, bool has_driven = false)
        : log_(&log), throttles_(std::move(throttles)), has_driven_(has_driven) {
        for (std::size_t i = 0; i < scales.size(); ++i) stretches_[i] = stretches_of(log, front, scales[i].duration);
    }

    /// Whether the residuals settle this figure. Spins alone do not show how far apart the wheels are.
    bool shows(const DriveFigure& figure, const DriveModel& model) const {
        if (figure.name == "grip") return has_driven_ && model.speed_loop;
        return has_driven_ || (figure.name != "track" && figure.name != "scrub");
    }

    /// The grip of open-loop motors, from travel alone. The residuals make little of skids, and tyres hold more in a
    /// spin, when no weight is on a skid.
    double likeliest_grip(DriveEstimate estimate) const {
        constexpr std::size_t scale = 1;
        std::pair best{1e300, estimate.model.grip};
        for (int step = 0; step <= 90; ++step) {
            const double grip = estimate.model.grip = std::pow(1.03, step);
            const std::vector<Odometer> odometry = model_odometry(*log_, throttles_, estimate.model, estimate.sensing);
            std::vector residuals{(grip - DriveModel{}.grip) / 0.5};
            for (const Stretch& stretch : stretches_[scale]) {
                if (std::abs(stretch.seen.turn) < 1.5)
                    residuals.push_back(miss_over(stretch, odometry, estimate.mount.axle.y).travel / 0.004);
            }
            best = std::min(best, {robust_cost(residuals), grip});
        }
        return best.second;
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
             (model.left.lag - model.right.lag) / like_lags, (model.left.friction - model.right.friction) / 0.02});
        residuals.insert(residuals.end(), {model.skid_friction / 0.03, model.skid_scrub / 0.02});
        if (const std::optional<SpeedLoop>& loop = model.speed_loop) {
            residuals.insert(residuals.end(), {(loop->free_speed - SpeedLoop{}.free_speed) / 4,
                                               (loop->stall_acceleration - SpeedLoop{}.stall_acceleration) / 10,
                                               (model.left.strength / model.right.strength - 1) / 0.005});
        } else {
            residuals.insert(residuals.end(), {model.load_transfer / 0.02, model.scrub / 0.05, model.curve_drag / 0.005,
                                               model.understeer / 0.02});
            // More friction with more effort differs only in braking, which soon skids. It is seldom this high.
            const double excess =
                model.left.friction - 0.27 * model.left.steady_speed(model.top_throttle) / model.top_throttle;
            residuals.push_back(std::max(0.0, excess) / 0.0005);
            estimate.curves.add_priors(residuals);
            for (const SpeedCurve* curve : curves_of(model))
                residuals.push_back((curve->breakaway - model.left.forward.breakaway) / 0.02);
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
                const double acceleration = stretch.acceleration / hard_acceleration;
                const double laxity = std::sqrt(1 + spin * spin + acceleration * acceleration) *
                                      (log_->samples[stretch.from].time < log_->play_from ? laxity_before_play : 1);
                residuals.push_back(miss.travel / (laxity * scales[i].tolerance.travel));
                residuals.push_back(miss.turn / (laxity * scales[i].tolerance.turn));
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
        const double nudge = (figure.most - figure.least) * 3e-4;
        unknowns.push_back(evidence.shows(figure, estimate.model) ? Unknown{value, figure.least, figure.most, nudge}
                                                                  : Unknown{value, value, value, nudge});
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

/// A wheel breaks away or it does not, so there is no slope to follow. Each throttle near that of the `twitch` is
/// tried.
void fit_breakaways(const Evidence& evidence, DriveEstimate& estimate, double twitch) {
    for (SpeedCurve* curve : curves_of(estimate.model)) {
        std::pair best{1e300, twitch};
        for (int percent = -16; percent <= 8; ++percent) {
            curve->breakaway = std::clamp(twitch + 0.01 * percent, 0.0, 0.9);
            best = std::min(best, {evidence.cost(estimate) + 0.5 * std::abs(percent), curve->breakaway});
        }
        curve->breakaway = best.second;
    }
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

/// Typical open-loop motors that are about as fast as `estimate`.
DriveEstimate open_loop_like(DriveEstimate estimate) {
    DriveModel known = estimate.model;
    const double breakaway = std::min(known.left.forward.breakaway, 0.8 * known.top_throttle);
    DriveModel& model = estimate.model = guess_model(breakaway);
    model.track = known.track;
    model.grip = known.grip;
    model.top_throttle = known.top_throttle;
    model.side_slip = known.side_slip;
    for (std::size_t i = 0; i < 4; ++i) curves_of(model)[i]->breakaway = curves_of(known)[i]->breakaway;
    const double dead_zone = 0.5 * breakaway;
    const double stalling = 0.7 * breakaway;
    const double throttle = (breakaway + known.top_throttle) / 2;
    const double slope = std::max(known.left.steady_speed(throttle), 0.1) / (throttle - stalling);
    model.left.friction = model.right.friction = slope * (stalling - dead_zone);
    estimate.curves = MotorCurves(dead_zone, slope);
    return estimate;
}

/// Speed loops, with a ramp and without, that drive about as the open-loop motors of `estimate` do.
std::vector<DriveEstimate> speed_loops_like(DriveEstimate estimate, std::initializer_list<double> delay_shares) {
    DriveModel& model = estimate.model;
    const double throttle = 0.8 * model.top_throttle;
    const double full_speed = (model.left.steady_speed(throttle) - model.right.steady_speed(-throttle)) / 2 / throttle;
    const SpeedCurve curve = SpeedCurve::straight(std::max(full_speed, 0.1));
    model.left = model.right = {curve, curve, 0.02, Seconds(0.025)};
    model.grip = DriveModel{}.grip;
    model.agility = DriveModel{}.agility;
    model.skid_friction = model.load_transfer = model.scrub = model.skid_scrub = model.curve_drag = model.understeer =
        0;
    const Seconds delay = estimate.sensing.delay;
    std::vector<DriveEstimate> starts;
    for (const double ramp : {2.5, 6.0, SpeedLoop::no_ramp}) {
        for (const double share : delay_shares) {
            model.speed_loop = {.feedforward = 0.7, .integral_time = Seconds(0.045), .ramp = ramp};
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

/// Either kind of model can come near a robot of the other kind, but only with figures that its own kind never has.
bool mimics_the_other_kind(const DriveModel& model) {
    if (model.speed_loop) return model.speed_loop->integral_time > Seconds(1) && model.speed_loop->ramp > 20;
    const double throttle = 0.8 * model.top_throttle;
    const bool has_dead_zone = model.left.steady_speed(throttle / 4) < 0.8 * model.left.steady_speed(throttle) / 4;
    return !has_dead_zone && model.left.lag < Seconds(0.05);
}

/// Puts the best first, and drops one that is far behind.
void rank(const Evidence& evidence, std::vector<DriveEstimate>& candidates, double far_behind) {
    if (candidates.size() < 2) return;
    const auto score = [&](const DriveEstimate& estimate) {
        return evidence.score(estimate) * (mimics_the_other_kind(estimate.model) ? 1.5 : 1);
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

DriveFit::DriveFit(const DriveLog& log, const DriveEstimate& guess) : twitch_(guess.model.left.forward.breakaway) {
    const Evidence evidence(log, log.throttles, guess.mount.front);
    std::vector<DriveEstimate> starts;
    for (const double delay : {0.04, 0.11, 0.2}) starts.emplace_back(guess).sensing.delay = Seconds(delay);
    DriveEstimate open_loop = fitted_from(evidence, starts, 12);
    fit_mount(log, open_loop.mount, open_loop.model.side_slip);
    measure_noise(log, open_loop.sensing);
    fit_breakaways(evidence, open_loop, twitch_);
    fit_unknowns(evidence, open_loop, 6);
    candidates_ = {open_loop};
    // A speed loop starts its wheels at any throttle.
    constexpr double sticky = 0.25;
    if (twitch_ < sticky) candidates_.push_back(fitted_from(evidence, speed_loops_like(open_loop, {0.7, 1}), 20));
    std::ranges::for_each(candidates_, tidy);
    rank(evidence, candidates_, 1e9);
}

void DriveFit::refit(const DriveLog& log, bool thorough) {
    for (DriveEstimate& estimate : candidates_) {
        fit_mount(log, estimate.mount, estimate.model.side_slip);
        measure_noise(log, estimate.sensing);
    }
    const Angle front = best().mount.front;
    const Evidence as_sent(log, log.throttles, front, true);
    const DriveEstimate leader = best();
    for (DriveEstimate& estimate : candidates_) {
        if (!estimate.model.speed_loop) estimate.model.grip = as_sent.likeliest_grip(estimate);
        // The early fits had little to go by, and may have ended in a trap.
        std::vector<DriveEstimate> starts;
        if (thorough)
            starts = estimate.model.speed_loop ? speed_loops_like(leader, {1}) : std::vector{open_loop_like(estimate)};
        if (!thorough && !estimate.model.speed_loop) {
            for (const double delay : {0.05, 0.14})
                starts.emplace_back(open_loop_like(estimate)).sensing.delay = Seconds(delay);
        }
        starts.push_back(estimate);
        estimate = fitted_from(as_sent, starts, 12);
        if (!estimate.model.speed_loop) fit_breakaways(as_sent, estimate, twitch_);
        tidy(estimate);
    }
    rank(as_sent, candidates_, thorough ? 1.5 : 3);
    if (!thorough) return;
    // The link comes last, since a late frame can explain much of what a wrong model gets wrong.
    DriveEstimate& winner = candidates_.front();
    winner.sensing.shutter = fit_shutter(log, winner);
    const Evidence as_heard(log, fit_link(log, winner), front, true);
    if (!winner.model.speed_loop) winner.model.grip = as_heard.likeliest_grip(winner);
    fit_unknowns(as_heard, winner, 20);
    if (!winner.model.speed_loop) fit_breakaways(as_heard, winner, twitch_);
    tidy(winner);
}

}  // namespace mirobridge::radio
