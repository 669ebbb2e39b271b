#pragma once

#include "config/value.hpp"
#include "core/world/scene.hpp"

namespace mirobridge::config {

/// What a scene changes in the lab's ball.
struct SceneBall {
    std::optional<double> floor_bounce;
    std::optional<double> friction;
    std::optional<double> mass;
};

/// A scene, and what its file says about the rest of the lab.
struct SceneFile {
    Scene scene;
    Field field;           ///< the lab's, unless the scene names one and the lab does not
    std::string strategy;  ///< to play when none is asked for; may be empty
    SceneBall ball;
    Value document;  ///< whole in itself: it names no other file that it needs
};

/// `value` is a preset's name, the path of a file, or a scene written out in place. The robots that are not marked as
/// opponents are `team`'s. Throws an `Error` for a malformed shape, a blocked start, a goal that cannot be reached, and
/// a scene for another field than the lab's.
SceneFile scene_named_by(const Value& value, Team team, const std::optional<Field>& labs_field);

/// A map of a flock's settings, checked against their names and ranges.
std::map<std::string, double> read_flock_settings(const Value& value);
/// The same, from KEY=VALUE on the command line.
std::map<std::string, double> parse_flock_settings(const std::vector<std::string>& assignments);

}  // namespace mirobridge::config
