#pragma once

#include "tools/app/runtime/cycle.hpp"

namespace mirobridge::runtime {

/// A loop, and the log of its present cycle. A session reaches its loop only through this, so the log leaves nothing
/// out.
class LoggedLoop {
public:
    /// The loop starts with no strategies.
    LoggedLoop(const Setup& setup, const input::Enter& start);

    const Loop& operator*() const { return loop_; }
    const Loop* operator->() const { return &loop_; }

    /// Whether the report brought a picture.
    bool sense(const Report& report);
    void apply(Input input);
    void act();
    /// For the user, with this cycle.
    void tell(Notice::Level level, std::string text) { cycle_.notices.push_back({level, std::move(text)}); }

    /// The log so far. What the loop has no part in is for the session to add.
    Cycle& cycle() { return cycle_; }
    /// Adds the loop's own notices to the cycle's.
    void collect_notices() { std::ranges::move(loop_.take_notices(), std::back_inserter(cycle_.notices)); }
    void begin_next_cycle();

private:
    Loop loop_;
    Cycle cycle_;
    bool sensed_ = false;  ///< and has yet to act
    std::vector<Input> after_acting_;
    PerTeam<std::unique_ptr<Strategy>> answer_recorders_;
};

}  // namespace mirobridge::runtime
