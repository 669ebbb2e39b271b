#pragma once

#include <optional>
#include <vector>

#include "core/time.hpp"

namespace mirobridge::os {

/// Real-time priorities, all below the kernel's own. Each can stop the wheels, or step down, whatever those below it
/// do.
enum class Priority { ordinary = 0, camera = 10, loop = 11, guardian = 12 };

/// For a thread by its kernel id, or for the caller with 0. Nothing that it starts inherits it. False if it is refused.
bool set_priority(int thread, Priority priority);

bool may_use_real_time();

/// The threads, other than the loop's, that a frame passes on its way to the radio.
struct FramePath {
    std::vector<int> cameras;
    int guardian = 0;

    friend bool operator==(const FramePath&, const FramePath&) = default;
};

/// Puts the way from a frame to the radio before browsers and compilers, where the user is allowed to. It steps down
/// while the program is so busy that it could starve the keyboard, the console or a strategy's process.
/// It belongs to the loop's thread.
class RealTimePriority {
public:
    RealTimePriority() = default;
    RealTimePriority(const RealTimePriority&) = delete;
    RealTimePriority& operator=(const RealTimePriority&) = delete;
    ~RealTimePriority();

    bool is_due(Seconds now) const;
    /// `used` is the processor time that the program has had so far.
    void renew(Seconds now, Seconds used, const FramePath& path);

private:
    std::optional<Seconds> renewed_at_;
    Seconds used_{};
    FramePath path_;
    bool raised_ = false;
};

}  // namespace mirobridge::os
