#pragma once

#include <atomic>

#include "tools/console/mailbox.hpp"
#include "tools/console/web_server.hpp"
#include "tools/wiring/cameras.hpp"
#include "tools/wiring/requests.hpp"
#include "tools/wiring/snapshot.hpp"

namespace mirobridge::console {

/// The console in the browser. The loop only copies into mailboxes; encoding and sending happen on another thread.
class Console {
public:
    /// `listen` is HOST:PORT. Throws an `Error` if it cannot listen there.
    Console(const std::string& listen, const Setup& setup, const wiring::Requests& requests);

    const std::string& url() const { return server_.url(); }
    void show(const wiring::Snapshot& snapshot);
    void show(const wiring::View& view);

private:
    struct Photo {
        vision::Picture picture;
        vision::Detections detections;
    };

    std::vector<Message> next_messages();

    Mailbox<wiring::Snapshot> snapshots_;
    Mailbox<Photo> photos_;
    std::atomic<bool> wants_photo_{false};
    wiring::Snapshot snapshot_;
    Photo photo_;
    WebServer server_;
};

}  // namespace mirobridge::console
