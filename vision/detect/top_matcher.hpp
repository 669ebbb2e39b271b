#pragma once

#include <vector>

#include "core/world/field.hpp"
#include "vision/detect/harmonics.hpp"
#include "vision/detect/sampler.hpp"
#include "vision/detect/top_model.hpp"

namespace mirobridge::vision {

/// A reading of the picture: this top, here.
struct Candidate {
    std::size_t top = 0;  ///< index among the looks
    Pose pose;
    Grid grid;
    float score = 0;        ///< 1 for a perfect match
    bool expected = false;  ///< history puts this top about here

    /// Whether a pixel lies on the top, or within `margin` tops of it.
    bool covers(Pixel pixel, double margin) const;
};

/// Below this score a top is not reported.
float least_score();

/// Lays taught tops over the picture.
class TopMatcher {
public:
    TopMatcher(const CameraModel& camera, const Field& field, const std::vector<TopLook>& looks);

    /// Slides and turns one top from `start` to where it fits best. It gives up early on a fit that will not reach
    /// `wanted`.
    Candidate fit(Sampler& sampler, std::size_t top, const Pose& start, float wanted);

    /// Tries every top at every angle within half a top of `around`, and adds the plausible fits that `found` lacks,
    /// as far as its capacity goes.
    void search(Sampler& sampler, Pixel around, std::vector<Candidate>& found);

private:
    struct Lead {
        float score = 0;
        std::size_t top = 0;
        Pose pose;
    };

    void find_leads(Sampler& sampler, Pixel around);

    CameraModel camera_;
    double height_;              ///< m, of a top above the floor
    double search_spacing_ = 0;  ///< m
    std::vector<TopModel> models_;
    std::vector<Signature> signatures_;
    std::vector<Lead> leads_;
    Patch patch_;
    SignatureField field_;
};

/// How well a patch shows a top, from 1 down. The same figure means the same in any lab: it is a correlation, less a
/// charge for contrast far from the taught one.
float score_of(const struct Comparison& comparison, const TopModel& top);

}  // namespace mirobridge::vision
