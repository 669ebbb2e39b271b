#pragma once

#include <mutex>
#include <utility>

namespace mirobridge::console {

/// Passes the newest value from the loop to another thread. The loop never waits: if the box is in use, it skips a
/// turn.
template <typename T>
class Mailbox {
public:
    /// `write` overwrites the value in place, which reuses its memory.
    template <typename Write>
    void offer(Write write) {
        const std::unique_lock lock(mutex_, std::try_to_lock);
        if (!lock) return;
        write(value_);
        fresh_ = true;
    }

    /// For a value that must not be missed. It waits for no more than the reader's swap.
    template <typename Write>
    void put(Write write) {
        const std::lock_guard lock(mutex_);
        write(value_);
        fresh_ = true;
    }

    /// Drops a value that nobody has taken.
    void discard() {
        const std::lock_guard lock(mutex_);
        fresh_ = false;
    }

    /// Swaps the newest value into `target`. False if there is none since the last time.
    bool take(T& target) {
        const std::lock_guard lock(mutex_);
        if (fresh_) std::swap(target, value_);
        return std::exchange(fresh_, false);
    }

private:
    std::mutex mutex_;
    T value_;
    bool fresh_ = false;
};

}  // namespace mirobridge::console
