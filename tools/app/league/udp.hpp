#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "config/network_settings.hpp"
#include "tools/app/league/drops.hpp"
#include "tools/os/clock.hpp"
#include "tools/os/file_descriptor.hpp"

// Sockets that never wait, unless they are asked to.
namespace mirobridge::league {

using config::Endpoint;
using config::Reach;

class Socket {
public:
    Socket();

    int descriptor() const { return descriptor_.number(); }
    /// A datagram that cannot go at once is lost, as any may be.
    void send(const Endpoint& to, std::string_view bytes) const;

private:
    os::FileDescriptor descriptor_;
};

class Sender {
public:
    /// Multicast goes no further than `reach`. Throws an `Error` if it cannot be sent at all.
    Sender(const Endpoint& to, Reach reach);

    void send(std::string_view bytes) const { socket_.send(to_, bytes); }

private:
    Endpoint to_;
    Socket socket_;
};

class Listener {
public:
    /// Returns false if the datagram is malformed.
    using Reader = std::function<bool(std::string_view bytes, const Endpoint& from)>;

    /// `what` is listened for, and `key` is the lab file's for `at`. Multicast is heard only from within `reach`.
    /// Throws an `Error` if it cannot listen there.
    Listener(const Endpoint& at, Reach reach, const std::string& what, const std::string& key, Drops& drops);

    /// Reads what has come, oldest first. It takes a bounded time, however much that is.
    void drain(const Reader& read);
    /// Drains until `read` has made `done` true, or `patience` has run out.
    void drain_until(const Reader& read, const bool& done, Seconds patience);
    void drop(Fault fault) { drops_->count(place_, fault); }

    const Socket& socket() const { return socket_; }
    /// For messages: what it listens for, and where.
    const std::string& place() const { return place_; }

private:
    bool is_in_reach(const Endpoint& sender) const;

    std::string place_;
    Drops* drops_;
    Socket socket_;
    std::vector<std::array<std::uint8_t, 4>> senders_;  ///< the only ones that are heard; empty for all
};

/// Why other programs on this machine cannot use the multicast groups among `addresses`, and the cure.
std::optional<std::string> multicast_trouble(const std::vector<Endpoint>& addresses);

/// Whether `address` is on this machine, and no program has a socket there any more.
bool is_closed(const Endpoint& address);

/// Waits until one of the listeners has something. False if `patience` runs out first.
bool await_datagram(std::span<const Listener* const> listeners, Seconds patience);

}  // namespace mirobridge::league
