#pragma once

#include <string>
#include <utility>

namespace mirobridge {

/// Whether real wheels may turn. The loop is its only owner.
///
///     disarmed ── arm ──► armed ── disarm, a switch of arena ──► disarmed
///     any state ── fault ──► faulted ── arm ──► armed
///
/// Wheels turn only while armed, and only the user arms. A fault keeps its cause until then.
class Arming {
public:
    enum class State { disarmed, armed, faulted };

    State state() const { return state_; }
    bool armed() const { return state_ == State::armed; }
    /// Empty unless faulted.
    const std::string& cause() const { return cause_; }

    /// How many there have been.
    int faults() const { return faults_; }

    void arm() { become(State::armed, {}); }
    void disarm() { become(State::disarmed, {}); }
    void fault(std::string cause) {
        become(State::faulted, std::move(cause));
        ++faults_;
    }

private:
    void become(State state, std::string cause) {
        state_ = state;
        cause_ = std::move(cause);
    }

    State state_ = State::disarmed;
    std::string cause_;
    int faults_ = 0;
};

}  // namespace mirobridge
