#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "radio/link/conversation.hpp"

namespace mirobridge::radio {

/// Owns a running guardian. It is in a session of its own with the usual signals blocked, so nothing that a terminal
/// does to the controller reaches it, and it ends when the conversation does.
class GuardianProcess {
public:
    /// Throws Error if `command` cannot be run.
    GuardianProcess(std::vector<std::string> command, const Setup& setup);
    GuardianProcess(const GuardianProcess&) = delete;
    GuardianProcess& operator=(const GuardianProcess&) = delete;
    GuardianProcess(GuardianProcess&&) = delete;
    GuardianProcess& operator=(GuardianProcess&&) = delete;
    /// Waits for its last stops.
    ~GuardianProcess();

    Conversation& conversation() { return *conversation_; }
    [[nodiscard]] pid_t pid() const { return pid_; }

    /// Ends one that no longer answers.
    void kill();

private:
    std::optional<Conversation> conversation_;
    pid_t pid_{0};
    bool killed_{false};
};

}  // namespace mirobridge::radio
