#pragma once

#include <memory>
#include <optional>

#include "tools/app/runtime/request.hpp"
#include "tools/os/signals.hpp"

namespace mirobridge::runtime {

/// What the user asks for, in order. Any thread posts, one at a time takes, and there is no lock to wait on.
/// Signals that ask to quit arrive here too.
/// Keep one for the whole program: it serves one session after another.
class Requests {
public:
    Requests();
    ~Requests();

    /// While a thousand are waiting, only those that stop the robots are kept.
    void post(Request request) const;
    std::optional<Request> take() const;

private:
    struct Queue;

    os::QuitSignals signals_;
    std::unique_ptr<Queue> queue_;
};

}  // namespace mirobridge::runtime
