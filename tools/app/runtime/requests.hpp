#pragma once

#include <atomic>
#include <optional>

#include "tools/app/runtime/request.hpp"

namespace mirobridge::runtime {

/// What the user asks for, in order. Any thread posts, one at a time takes, and there is no lock to wait on.
/// While one exists, SIGINT, SIGTERM, SIGHUP and SIGQUIT ask to quit. Another, two seconds later, ends the program.
/// Keep one for the whole program: it serves one session after another.
class Requests {
public:
    Requests();
    Requests(const Requests&) = delete;
    Requests& operator=(const Requests&) = delete;
    ~Requests();

    /// While a thousand are waiting, only those that stop the robots are kept.
    void post(Request request) const;
    std::optional<Request> take() const;

private:
    struct Node;

    mutable std::atomic<Node*> posted_{nullptr};  ///< newest first
    mutable std::atomic<int> waiting_{0};
    mutable Node* in_order_ = nullptr;  ///< the taker's, oldest first
};

}  // namespace mirobridge::runtime
