#pragma once

#include <array>
#include <optional>

namespace mirobridge::wiring {

enum class Request : char {
    switch_mode,
    arm,
    stop,
    quit,
    resumed,  ///< the process was suspended, and has been continued
};

/// What the user asks for, in order, from any thread or signal handler. Neither side ever waits.
/// While one exists, SIGINT, SIGTERM, SIGHUP and SIGQUIT ask to quit. Another, two seconds later, ends the program.
class Requests {
public:
    Requests();
    Requests(const Requests&) = delete;
    Requests& operator=(const Requests&) = delete;
    ~Requests();

    void post(Request request) const;
    std::optional<Request> take() const;

private:
    std::array<int, 2> pipe_{};
};

}  // namespace mirobridge::wiring
