#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "core/geometry/shape.hpp"
#include "core/world/field.hpp"
#include "core/world/observation.hpp"

// Data association: another program may report several balls, or several robots with one number. Which is the real one?
namespace mirobridge::league {

struct Detection {
    Pose pose;
    double confidence = 0;
    std::optional<RobotId> robot;  ///< none for a ball, or a robot without a number or a heading
};

/// Follows one object, by nearest neighbour. What was seen elsewhere at the same time as the object is clutter, and
/// does not take its place while it is hidden.
class ObjectTrack {
public:
    /// The detection that continues the track; with no track, the most confident. A lone one that jumps is passed on,
    /// for the tracker to judge, but does not move the track at once.
    std::optional<Detection> choose(std::span<const Detection> candidates, Seconds now);

private:
    struct Sample {
        Vec2 position;
        Seconds time{};
    };

    bool is_clutter(Vec2 position) const;
    bool continues(Vec2 position, Seconds now) const;
    void forget_old(std::span<const Detection> candidates, Seconds now);

    std::optional<Sample> accepted_;
    std::optional<Sample> last_chosen_;
    std::vector<Sample> clutter_;
};

/// Makes one frame's observation from all that was detected in it. What is outside the walls is left out.
class Association {
public:
    explicit Association(Field field) : field_(std::move(field)) {}

    Observation observe(Seconds time, std::vector<Detection> balls, std::vector<Detection> robots);

private:
    Field field_;
    ObjectTrack ball_;
    std::map<RobotId, ObjectTrack> robots_;
};

}  // namespace mirobridge::league
