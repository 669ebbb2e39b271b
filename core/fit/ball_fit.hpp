#pragma once

#include <optional>
#include <vector>

#include "core/world/ball_model.hpp"
#include "core/world/observation.hpp"

namespace mirobridge {

/// Watches a ball being rolled by hand, and fits its model to the stretches in which nothing touches it.
class BallFit {
public:
    explicit BallFit(Field field) : field_(std::move(field)) {}

    void watch(const Observation& observation);

    /// How many free stretches and how many bounces off a wall have been measured.
    std::size_t rolls() const { return decelerations_.size(); }
    std::size_t bounces() const { return bounces_.size(); }
    /// The medians so far. What has not been measured is as in `before`.
    BallModel model(BallModel before) const;

private:
    struct Sighting {
        Seconds time;
        Vec2 position;
    };

    /// A straight stretch at constant deceleration.
    struct Roll {
        Sighting start;
        Vec2 direction;
        double speed = 0;
        double deceleration = 0;
        Seconds end{};
        double worst_miss = 0;  ///< m

        Vec2 position_at(Seconds time) const;
        Vec2 velocity_at(Seconds time) const;
    };

    Roll fit_stretch() const;
    void close_stretch();
    void measure_bounce(const Roll& before, const Roll& after);

    Field field_;
    std::vector<Sighting> stretch_;
    std::optional<Roll> last_roll_;
    std::vector<double> decelerations_;
    std::vector<double> bounces_;
};

}  // namespace mirobridge
