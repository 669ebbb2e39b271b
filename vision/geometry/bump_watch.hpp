#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "vision/geometry/landmarks.hpp"

namespace mirobridge::vision {

/// Notices that a camera no longer shows the field where it did at calibration.
///
/// It reads two landmarks a frame. Robots and hands hide a few of them and light changes their strength, but only a
/// moved camera or field displaces most of those that lie one way.
class BumpWatch {
public:
    explicit BumpWatch(std::vector<Landmark> landmarks) : landmarks_(std::move(landmarks)) {}

    /// A warning, once for each bump. The first frame is read in full, so a single picture gets its answer too.
    std::optional<std::string> check(const Frame& frame);

private:
    /// Of one round's landmarks along rows, or along columns.
    struct Tally {
        int read = 0;
        int in_place = 0;
        int displaced = 0;
        int displacement = 0;  ///< pixels, summed
        int among_edges = 0;   ///< those whose surroundings are neither dark nor blank
    };

    void read_next(const Frame& frame);
    std::optional<std::string> close_round();

    std::vector<Landmark> landmarks_;
    std::size_t next_ = 0;
    std::array<Tally, 2> tallies_{};
    bool is_first_round_ = true;
    int bad_rounds_ = 0;  ///< in a row
    int good_rounds_ = 0;
    bool has_warned_ = false;
};

}  // namespace mirobridge::vision
