#pragma once

#include <termios.h>

#include <optional>
#include <string_view>
#include <thread>

#include "tools/app/runtime/requests.hpp"

namespace mirobridge::runtime {

/// What one read from the terminal asks for. Space stops wherever it stands, but S, A and Q count only on their own:
/// the up arrow ends in an A, and pasted text is full of them.
std::optional<Request> request_for_keys(std::string_view keys);

/// Turns keys in the terminal into requests. It does nothing if standard input is not the foreground terminal.
class Keyboard {
public:
    explicit Keyboard(const Requests& requests);
    Keyboard(const Keyboard&) = delete;
    Keyboard& operator=(const Keyboard&) = delete;
    ~Keyboard();

    bool listening() const { return saved_.has_value(); }

private:
    std::optional<termios> saved_;
    std::jthread reader_;
};

}  // namespace mirobridge::runtime
