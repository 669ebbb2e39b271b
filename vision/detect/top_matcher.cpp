#include "vision/detect/top_matcher.hpp"

#include <algorithm>
#include <cmath>

#include "vision/detect/comparison.hpp"

namespace mirobridge::vision {
namespace {

/// A shift across and down in samples, a turn in radians, and a growth.
using Step = std::array<float, 4>;

Step step_toward_fit(const Comparison& comparison, const TopModel& top, float grown) {
    auto gradient = comparison.gradient;
    gradient[3] += top.scale_stiffness * grown;
    Step step{};
    for (std::size_t row = 0; row < 4; ++row) {
        for (std::size_t i = 0; i < 4; ++i) step[row] -= top.inverse_hessian[row][i] * gradient[i];
    }
    constexpr Step longest{1.5F, 1.5F, 0.25F, 0.06F};
    for (std::size_t i = 0; i < 4; ++i) step[i] = std::clamp(step[i], -longest[i], longest[i]);
    return step;
}

/// The product of two steps, by how far they move a top's samples.
float dot(const Step& a, const Step& b) {
    constexpr float lever_squared = 30;
    return a[0] * b[0] + a[1] * b[1] + lever_squared * (a[2] * b[2] + a[3] * b[3]);
}

Grid moved(const Grid& grid, const Step& step) {
    const double cosine = std::cos(step[2]) * (1 + step[3]);
    const double sine = std::sin(step[2]) * (1 + step[3]);
    return {grid.at(step[0], step[1]), grid.across * cosine + grid.down * sine,
            grid.down * cosine - grid.across * sine};
}

/// How far a ratio lies beyond a factor of `allowed` either way, as a logarithm.
float excess(float ratio, float allowed) {
    return std::max(std::abs(std::log(ratio)) - std::log(allowed), 0.0F);
}

}  // namespace

float least_score() {
    return 0.8F;
}

bool Candidate::covers(Pixel pixel, double margin) const {
    const Pixel offset = pixel - grid.centre;
    const double reach =
        (0.5 + margin) * look_samples_a_top * std::abs(grid.across.x * grid.down.y - grid.across.y * grid.down.x);
    return std::abs(offset.x * grid.down.y - offset.y * grid.down.x) < reach &&
           std::abs(offset.x * grid.across.y - offset.y * grid.across.x) < reach;
}

float score_of(const Comparison& comparison, const TopModel& top) {
    const float match =
        top.brightness_share * comparison.brightness_match + (1 - top.brightness_share) * comparison.colour_match;
    const float faded = (1 - top.brightness_share) * excess(comparison.colour_gain, 1.8F) +
                        top.brightness_share * excess(comparison.brightness_gain, 2.5F);
    return match - 0.3F * faded;
}

TopMatcher::TopMatcher(const CameraModel& camera, const Field& field, const std::vector<TopLook>& looks)
    : camera_(camera), height_(field.robot_height), models_(looks.begin(), looks.end()) {
    for (const TopLook& look : looks) {
        search_spacing_ += look.size / search_samples_a_top / static_cast<double>(looks.size());
    }
    for (const TopLook& look : looks) signatures_.push_back(signature_of(look, search_spacing_));
    leads_.reserve(2 * looks.size());
}

Candidate TopMatcher::fit(Sampler& sampler, std::size_t top, const Pose& start, float wanted) {
    constexpr int most_steps = 12;
    const float settled = 0.04F;  // samples
    const TopModel& model = models_[top];
    Candidate candidate{.top = top, .grid = grid_at(camera_, start, height_, model.spacing)};
    Step last{};
    float grown = 0;
    for (int count = 0; count < most_steps; ++count) {
        sampler.read(candidate.grid, patch_);
        to_features(patch_, model.weight);
        const Comparison comparison = compare(patch_, model);
        candidate.score = score_of(comparison, model);

        Step step = step_toward_fit(comparison, model, grown);
        // The Hessian is the taught look's. Blur makes its steps too short and sharpness too long, and the last step
        // shows by how much.
        const float repeated = count == 0 ? 0 : dot(step, last) / dot(last, last);
        const float stretch = 1 / (1 - std::clamp(repeated, -1.0F, 0.4F));
        for (float& part : step) part *= stretch;
        candidate.grid = moved(candidate.grid, step);
        grown += step[3];
        last = step;

        const float length = std::sqrt(dot(step, step));
        const float still_to_gain = 0.3F * length + 0.02F;
        if (length < settled || (count > 0 && candidate.score + still_to_gain < wanted)) break;
    }
    candidate.score -= 1 * std::max(std::abs(grown) - 0.18F, 0.0F);
    candidate.pose = pose_of(camera_, candidate.grid, height_);
    return candidate;
}

void TopMatcher::find_leads(Sampler& sampler, Pixel around) {
    const Vec2 centre = camera_.to_field(around, height_);
    sampler.read(grid_at(camera_, {centre, {}}, height_, search_spacing_), patch_);
    measure_signatures(patch_, field_);
    leads_.clear();
    for (std::size_t top = 0; top < signatures_.size(); ++top) {
        const RoughMatch match = best_match(field_, signatures_[top]);
        const Vec2 position = centre + Vec2{match.column, -match.row} * search_spacing_;
        leads_.push_back({match.score, top, {position, Angle::from_radians(-match.turn)}});
        leads_.push_back({match.second_score, top, {position, Angle::from_radians(-match.second_turn)}});
    }
    std::ranges::sort(leads_, std::greater{}, &Lead::score);
}

void TopMatcher::search(Sampler& sampler, Pixel around, std::vector<Candidate>& found) {
    if (models_.empty()) return;
    const float least_lead = 0.62F;
    const float rivalry = 0.1F;  // leads this far behind a good fit's are not followed
    const int most_fits = 4;
    find_leads(sampler, around);

    float bar = least_lead;
    float best = 0;
    int fits = 0;
    for (const Lead& lead : leads_) {
        if (lead.score < bar || fits == most_fits || found.size() == found.capacity()) break;
        const auto same_as = [&](const Pose& pose) {
            return [&](const Candidate& known) {
                return known.top == lead.top && distance(known.pose.position, pose.position) < 1.5 * search_spacing_ &&
                       (known.pose.heading - pose.heading).size() < 0.3;
            };
        };
        const auto known = std::ranges::find_if(found, same_as(lead.pose));
        const bool is_new = known == found.end();
        const Candidate candidate =
            is_new ? fit(sampler, lead.top, lead.pose, std::max(least_score(), best - 0.05F)) : *known;
        fits += is_new ? 1 : 0;
        if (candidate.score < least_score()) continue;
        best = std::max(best, candidate.score);
        bar = std::max(bar, lead.score - rivalry);
        if (!is_new) continue;
        const auto twin = std::ranges::find_if(found, same_as(candidate.pose));
        if (twin == found.end()) {
            found.push_back(candidate);
        } else if (candidate.score > twin->score) {
            *twin = candidate;
        }
    }
}

}  // namespace mirobridge::vision
