#pragma once

#include "core/time.hpp"

namespace mirobridge {

/// Tells when a camera that repeats old pictures has to stop a robot.
///
/// A sensor's noise makes every picture new. Some video codecs remove that noise, and repeat a picture while nothing
/// moves. A robot that starts from rest is given longer with a camera that has just been seen to do so.
class FrozenPictureWatch {
public:
    /// Once for each picture. `driven` says that the robot was told to move. True if the picture counts as frozen.
    bool is_frozen(Seconds time, bool repeated, bool driven) {
        if (driven && time - last_driven_ > start_limit) driven_since_ = time;
        if (driven) last_driven_ = time;
        if (!repeated && !was_frozen_ && was_repeated_ && time - last_new_ > repeat_limit) last_harmless_pause_ = time;
        was_repeated_ = repeated;
        was_frozen_ &= repeated;
        if (!repeated) last_new_ = time;

        const bool may_be_starting =
            time - last_harmless_pause_ < Seconds(10) && driven_since_ > last_new_ - slow_start;
        const bool frozen = driven && time - last_new_ > repeat_limit &&
                            time - driven_since_ > (may_be_starting ? slow_start : start_limit);
        was_frozen_ |= frozen;
        return frozen;
    }

private:
    static constexpr Seconds repeat_limit{0.25};
    static constexpr Seconds start_limit{0.35};
    static constexpr Seconds slow_start{1.5};

    Seconds last_new_ = long_ago;
    Seconds driven_since_ = long_ago;
    Seconds last_driven_ = long_ago;
    Seconds last_harmless_pause_ = long_ago;
    bool was_repeated_ = false;
    bool was_frozen_ = false;  ///< in this run of repeats
};

inline constexpr const char* frozen_picture_message =
    "the camera repeats old pictures; check the camera, and any program between it and mirobridge";

}  // namespace mirobridge
