#pragma once

#include <array>
#include <string_view>

#include "core/fit/play_log.hpp"
#include "core/loop/setup.hpp"

namespace mirobridge {

/// Up to about a second of play that tests one part of the model. The pictures before it give its starting state, and
/// nothing but what it lists takes part.
struct Episode {
    enum class Kind { driving, turning, pushing, strike, rebound, rolling };

    Kind kind = Kind::driving;
    std::size_t first = 0;  ///< the frames at which it starts and ends
    std::size_t last = 0;
    std::vector<RobotId> robots;
    /// If the ball takes part: nothing touched it from this frame until the start.
    std::optional<std::size_t> free_since;
};

inline constexpr std::array episode_kinds{Episode::Kind::driving, Episode::Kind::turning, Episode::Kind::pushing,
                                          Episode::Kind::strike,  Episode::Kind::rebound, Episode::Kind::rolling};

constexpr std::string_view name(Episode::Kind kind) {
    constexpr std::array names{"free driving", "turning", "pushing", "strike", "rebound", "rolling"};
    return names.at(static_cast<std::size_t>(kind));
}

/// A robot of an episode touched nothing for this long before it.
inline constexpr Seconds robot_run_in{0.2};

/// In the order in which they start. Of `setup` it uses only the sizes of things, so they are the same for any model.
std::vector<Episode> find_episodes(const PlayLog& log, const Setup& setup);

}  // namespace mirobridge
