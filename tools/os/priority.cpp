#include "tools/os/priority.hpp"

#include <sched.h>

#include <thread>

namespace mirobridge::os {
namespace {

constexpr Seconds between_renewals{0.25};
constexpr double most_of_a_core = 2.0 / 3;

}  // namespace

bool set_priority(int thread, Priority priority) {
    const sched_param parameter{static_cast<int>(priority)};
    const int policy = priority == Priority::ordinary ? SCHED_OTHER : SCHED_FIFO;
    return ::sched_setscheduler(thread, policy | SCHED_RESET_ON_FORK, &parameter) == 0;
}

bool may_use_real_time() {
    bool allowed = false;
    std::thread([&] { allowed = set_priority(0, Priority::guardian); }).join();
    return allowed;
}

RealTimePriority::~RealTimePriority() {
    if (raised_) set_priority(0, Priority::ordinary);
}

bool RealTimePriority::is_due(Seconds now) const {
    return !renewed_at_ || now - *renewed_at_ >= between_renewals;
}

void RealTimePriority::renew(Seconds now, Seconds used, const FramePath& path) {
    const bool has_room = !renewed_at_ || used - used_ < most_of_a_core * (now - *renewed_at_);
    renewed_at_ = now;
    used_ = used;
    if (has_room == raised_ && path == path_) return;
    path_ = path;
    // A loop that hangs must not keep the guardian from the processor, so it rises only if that has.
    const bool raised = path.guardian > 0 && set_priority(path.guardian, Priority::guardian) && has_room;
    if (!raised && !raised_) return;
    raised_ = raised;
    for (const int camera : path.cameras) set_priority(camera, raised ? Priority::camera : Priority::ordinary);
    set_priority(0, raised ? Priority::loop : Priority::ordinary);
}

}  // namespace mirobridge::os
