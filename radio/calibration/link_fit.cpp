#include "radio/calibration/link_fit.hpp"

#include <array>
#include <numeric>
#include <span>
#include <utility>

#include "radio/calibration/odometry.hpp"

namespace mirobridge::radio {
namespace {

// The latenesses that are tried for each step, in seconds.
constexpr std::size_t trials = 44;
constexpr double trial_spacing = 0.004;
constexpr double earliest_trial = -0.044;
using PerTrial = std::array<double, trials>;

/// Steps this many apart do not disturb each other, so they are tried in one run of the model.
constexpr std::size_t interleave = 3;
constexpr Seconds time_to_show{0.27};

constexpr double lateness_of(std::size_t trial) {
    return earliest_trial + trial_spacing * static_cast<double>(trial);
}

struct Link {
    double earliest = -0.02;  ///< s, the lateness of the quickest frame
    double latest = 0.02;
    double loss = 0.05;
    double persistence = 0.3;  ///< the chance that the frame after a lost one is lost too
};

/// The chance of each lateness. The last trial stands for all that are later.
PerTrial chances_of(const Link& link, double period) {
    constexpr double blur = 0.003;     // s: firmware has a period of its own, and the model is not exact
    constexpr double mistaken = 0.02;  // the share of steps that the model gets wrong altogether
    // The integral of the normal distribution function.
    const auto ramp = [](double time) {
        const double z = time / blur;
        return blur * (z * std::erfc(-z / std::numbers::sqrt2) / 2 + std::exp(-z * z / 2) / std::sqrt(2 * pi));
    };
    const double width = std::max(link.latest - link.earliest, 1e-4);
    PerTrial chances{};
    double below = 0;
    for (std::size_t trial = 0; trial < trials; ++trial) {
        double arrived = 0;
        double share = 1 - link.loss;
        double time = lateness_of(trial) + trial_spacing / 2 - link.earliest;
        for (int lost = 0; time > -4 * blur; ++lost, time -= period) {
            arrived += share * (ramp(time) - ramp(time - width)) / width;
            share = lost == 0 ? link.loss * (1 - link.persistence) : share * link.persistence;
        }
        if (trial + 1 == trials) arrived = 1;
        chances[trial] = (1 - mistaken) * (arrived - std::exchange(below, arrived)) + mistaken / trials;
    }
    return chances;
}

/// The most likely link, by searching along each of its figures in turn.
Link likeliest_link(const std::vector<PerTrial>& likelihoods, double period, Link link) {
    const auto log_likelihood = [&] {
        const PerTrial chances = chances_of(link, period);
        double sum = 0;
        for (const PerTrial& step : likelihoods)
            sum += std::log(std::inner_product(step.begin(), step.end(), chances.begin(), 0.0));
        return sum;
    };
    const auto search = [&](double& figure, double least, double most) {
        constexpr int places = 40;
        std::pair best{log_likelihood(), figure};
        for (int place = 0; place <= places; ++place) {
            figure = least + (most - least) * place / places;
            if (const double found = log_likelihood(); found > best.first) best = {found, figure};
        }
        figure = best.second;
    };
    for (int round = 0; round < 3; ++round) {
        search(link.earliest, earliest_trial, link.latest);
        search(link.latest, link.earliest, link.earliest + 0.08);
        search(link.loss, 0, std::min(0.8, 2 * link.loss + 0.04));
        // A few outages cannot show that the usual one is longer than this.
        constexpr double longest_burst = 0.12;  // s
        search(link.persistence, 0, std::max(0.0, 1 - period / longest_burst));
    }
    return link;
}

/// A step that is late holds up the frames behind it, and one that is early replaces those before it.
ThrottleHistory as_heard(const DriveLog& log, const std::vector<double>& latenesses) {
    std::vector<ThrottleHistory::Change> heard;
    std::size_t step = 0;
    for (auto [time, throttle] : log.throttles.changes()) {
        while (step < log.steps.size() && log.steps[step] < time) ++step;
        if (step < log.steps.size() && log.steps[step] == time) {
            time += Seconds(latenesses[step]);
            while (!heard.empty() && heard.back().time > time) heard.pop_back();
        }
        heard.push_back({heard.empty() ? time : std::max(time, heard.back().time), throttle});
    }
    ThrottleHistory throttles;
    for (const auto& [time, throttle] : heard) throttles.add(time, throttle);
    return throttles;
}

/// Tells how well each lateness of a step explains the pictures after it.
class StepTimer {
public:
    StepTimer(const DriveLog& log, const DriveEstimate& estimate)
        : log_(&log), estimate_(&estimate), stretches_(stretches_of(log, estimate.mount.front, Seconds(0.06))) {
        for (const Seconds step : log.steps) {
            const auto first_after = [&](Seconds time) {
                const auto is_before = [&](const Stretch& stretch) { return log.samples[stretch.to].time < time; };
                return std::ranges::partition_point(stretches_, is_before) - stretches_.begin();
            };
            const Seconds from = step + estimate.sensing.delay - Seconds(0.02);
            shown_by_.push_back(
                std::span(stretches_).first(first_after(from + time_to_show)).subspan(first_after(from)));
        }
    }

    /// For the steps of one `group`, while the others keep their `latenesses`.
    void measure(std::size_t group, std::vector<double> latenesses, std::vector<PerTrial>& likelihoods) const {
        for (std::size_t trial = 0; trial < trials; ++trial) {
            for (std::size_t i = group; i < latenesses.size(); i += interleave) latenesses[i] = lateness_of(trial);
            const std::vector<Odometer> odometry =
                model_odometry(*log_, as_heard(*log_, latenesses), estimate_->model, estimate_->sensing);
            for (std::size_t i = group; i < latenesses.size(); i += interleave)
                likelihoods[i][trial] = mean_square(shown_by_[i], odometry);
        }
        // What the best lateness leaves unexplained is the measure of the noise, so a step that the model cannot
        // explain says little. The stretches overlap, and their misses are alike, so they count as only a few.
        constexpr double independent_misses = 8;
        constexpr double least_noise = 0.0003 * 0.0003;  // m²
        for (std::size_t i = group; i < latenesses.size(); i += interleave) {
            if (may_skid(shown_by_[i])) likelihoods[i].fill(0);
            const double least = std::ranges::min(likelihoods[i]);
            const double noise = least + least_noise;
            for (double& value : likelihoods[i]) value = std::exp(-independent_misses / 2 * (value - least) / noise);
        }
    }

private:
    /// A speed loop's wheels spin freely in a skid, and a step then shows late.
    bool may_skid(std::span<const Stretch> stretches) const {
        const DriveModel& model = estimate_->model;
        return model.speed_loop && std::ranges::any_of(stretches, [&](const Stretch& stretch) {
                   return stretch.acceleration > 0.7 * model.grip;
               });
    }

    double mean_square(std::span<const Stretch> stretches, const std::vector<Odometer>& odometry) const {
        const auto count = static_cast<double>(stretches.size());
        double squares = 0;
        Vec2 mean;
        for (const Stretch& stretch : stretches) {
            const Odometer miss = miss_over(stretch, odometry, estimate_->mount.axle.y);
            const Vec2 metres{miss.travel / 2, miss.turn * estimate_->model.track / 2};
            squares += dot(metres, metres) / count;
            mean += metres / count;
        }
        // Some of a steady miss is the model's, and must not be taken for every other step being late.
        return squares - 0.3 * dot(mean, mean);
    }

    const DriveLog* log_;
    const DriveEstimate* estimate_;
    std::vector<Stretch> stretches_;
    std::vector<std::span<const Stretch>> shown_by_;  ///< for each step
};

double expected_lateness(const PerTrial& likelihood, const PerTrial& chances) {
    double weights = 0;
    double sum = 0;
    for (std::size_t trial = 0; trial < trials; ++trial) {
        weights += likelihood[trial] * chances[trial];
        sum += likelihood[trial] * chances[trial] * lateness_of(trial);
    }
    return sum / weights;
}

}  // namespace

ThrottleHistory fit_link(const DriveLog& log, DriveEstimate& estimate) {
    constexpr int passes = 3;
    const double period = frame_period_of(log);
    const StepTimer timer(log, estimate);
    std::vector<double> latenesses(log.steps.size());
    std::vector<PerTrial> likelihoods(log.steps.size());
    Link link;
    for (int pass = 0; pass < passes; ++pass) {
        const PerTrial chances = chances_of(link, period);
        for (std::size_t group = 0; group < interleave; ++group) {
            timer.measure(group, latenesses, likelihoods);
            for (std::size_t i = group; i < latenesses.size(); i += interleave)
                latenesses[i] = expected_lateness(likelihoods[i], chances);
        }
        link = likeliest_link(likelihoods, period, link);
    }

    const double mean = (link.earliest + link.latest) / 2;
    const PerTrial chances = chances_of(link, period);
    // Less than these cannot be told from the model's own errors, or from chance.
    constexpr double least_jitter = 0.016;  // s
    const bool has_jitter = link.latest - link.earliest > least_jitter;
    const bool has_bursts = link.loss > 0.01 && link.persistence > link.loss + 0.3;
    Sensing& sensing = estimate.sensing;
    sensing.delay = std::max(sensing.delay + Seconds(mean), Seconds(0));
    sensing.jitter = Seconds(has_jitter ? link.latest - link.earliest : 0);
    sensing.loss = link.loss;
    sensing.burst = Seconds(has_bursts ? period / (1 - link.persistence) : 0);
    for (std::size_t i = 0; i < latenesses.size(); ++i) {
        latenesses[i] = expected_lateness(likelihoods[i], chances) - mean;
        if (!has_jitter) latenesses[i] = period * std::max(0.0, std::round(latenesses[i] / period));
    }
    return as_heard(log, latenesses);
}

}  // namespace mirobridge::radio
