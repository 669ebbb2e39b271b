#include "tools/app/runtime/urgency.hpp"

#include <sched.h>

#include <ctime>
#include <thread>

namespace mirobridge::runtime {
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

Urgency::~Urgency() {
    if (urgent_) set_priority(0, Priority::ordinary);
}

bool Urgency::is_due(Seconds now) const {
    return !renewed_at_ || now - *renewed_at_ >= between_renewals;
}

void Urgency::renew(Seconds now, Seconds used, const FramePath& path) {
    const bool has_room = !renewed_at_ || used - used_ < most_of_a_core * (now - *renewed_at_);
    renewed_at_ = now;
    used_ = used;
    if (has_room == urgent_ && path == path_) return;
    path_ = path;
    // A loop that hangs must not keep the guardian from the processor, so it rises only if that has.
    const bool urgent = path.guardian > 0 && set_priority(path.guardian, Priority::guardian) && has_room;
    if (!urgent && !urgent_) return;
    urgent_ = urgent;
    for (const int camera : path.cameras) set_priority(camera, urgent ? Priority::camera : Priority::ordinary);
    set_priority(0, urgent ? Priority::loop : Priority::ordinary);
}

Seconds processor_time() {
    return Seconds(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
}

}  // namespace mirobridge::runtime
