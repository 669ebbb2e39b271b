#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/time.hpp"

namespace mirobridge::console {

struct Message {
    std::string bytes;
    bool binary = false;
};

/// Serves the console's page and its WebSocket, on a thread of its own. Every callback runs on that thread.
class WebServer {
public:
    struct Service {
        std::string greeting;  ///< the first message to each socket
        std::function<void(std::string_view)> on_message;
        std::function<std::vector<Message>()> next_messages;  ///< asked every `period`, while a socket is open
        Seconds period;
    };

    /// `listen` is HOST:PORT, where port 0 is any that is free. Throws an `Error` if it cannot listen there.
    WebServer(const std::string& listen, Service service);
    WebServer(const WebServer&) = delete;
    WebServer& operator=(const WebServer&) = delete;
    ~WebServer();

    /// What to open in a browser.
    const std::string& url() const;

private:
    class Listener;
    std::unique_ptr<Listener> listener_;
};

}  // namespace mirobridge::console
