#include "vision/geometry/bump_watch.hpp"

#include <fmt/core.h>

#include <utility>

namespace mirobridge::vision {
namespace {

constexpr int landmarks_a_frame = 2;
constexpr int least_landmarks = 10;  ///< one way, to judge by
constexpr int rounds_to_be_sure = 3;
constexpr int least_visible_step = 5;  ///< levels; less is noise

}  // namespace

std::optional<std::string> BumpWatch::check(const Frame& frame) {
    if (landmarks_.empty()) return std::nullopt;
    for (int i = 0; next_ < landmarks_.size() && (i < landmarks_a_frame || is_first_round_); ++i) read_next(frame);
    return next_ == landmarks_.size() ? close_round() : std::nullopt;
}

void BumpWatch::read_next(const Frame& frame) {
    const Landmark& landmark = landmarks_[next_++];
    const EdgeReading edge = read_edge(frame, landmark);
    Tally& tally = tallies_[landmark.brighter_x == 0 ? 0 : 1];
    ++tally.read;
    if (edge.step >= least_visible_step && std::abs(edge.offset) <= landmark_grain(frame.width)) {
        ++tally.in_place;
    } else if (edge.step >= 3 * least_visible_step && edge.step > 2 * edge.runner_up) {
        ++tally.displaced;
        tally.displacement += std::abs(edge.offset);
    }
    tally.among_edges += edge.brightest - edge.darkest >= 5 * least_visible_step ? 1 : 0;
}

std::optional<std::string> BumpWatch::close_round() {
    const auto [one, other] = std::exchange(tallies_, {});
    const bool is_first = std::exchange(is_first_round_, false);
    next_ = 0;
    const auto is_shifted = [](const Tally& tally) {
        return tally.read >= least_landmarks && 5 * tally.displaced >= 2 * tally.read;
    };
    // A long shove leaves the landmarks on bare floor. So do darkness and a covered lens, but they leave no edges.
    const bool can_see = 8 * (one.among_edges + other.among_edges) >= one.read + other.read;
    const auto is_gone = [&](const Tally& tally) {
        return can_see && tally.read >= least_landmarks && 6 * tally.in_place < tally.read;
    };
    const Tally& worst = one.displaced > other.displaced ? one : other;
    if (!is_shifted(one) && !is_shifted(other) && !is_gone(one) && !is_gone(other)) {
        bad_rounds_ = 0;
        if (++good_rounds_ >= rounds_to_be_sure) has_warned_ = false;
        return std::nullopt;
    }
    good_rounds_ = 0;
    if ((++bad_rounds_ < rounds_to_be_sure && !is_first) || std::exchange(has_warned_, true)) return std::nullopt;
    const std::string amount =
        is_shifted(worst)
            ? fmt::format(" by about {} pixels", (worst.displacement + worst.displaced / 2) / worst.displaced)
            : "";
    return fmt::format(
        "the camera or the field has moved{} since calibration, so positions are off; run "
        "`mirobridge calibrate camera` again, which keeps the tops",
        amount);
}

}  // namespace mirobridge::vision
