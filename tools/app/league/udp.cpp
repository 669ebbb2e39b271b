#include "tools/app/league/udp.hpp"

#include <fmt/core.h>
#include <ifaddrs.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <system_error>

#include "core/error.hpp"
#include "tools/os/clock.hpp"

namespace mirobridge::league {
namespace {

using Address = std::array<std::uint8_t, 4>;

constexpr std::size_t longest_datagram = 8192;
/// Two teams of eleven that send one datagram a robot, several times a frame, stay well below this.
constexpr int most_read = 200;
constexpr int most_skipped = 800;
constexpr auto multicast_cure = "run `sudo ip link set lo up multicast on && sudo ip route add 224.0.0.0/4 dev lo`";

sockaddr_in socket_address(const Endpoint& endpoint) {
    return {
        .sin_family = AF_INET, .sin_port = htons(endpoint.port), .sin_addr = std::bit_cast<in_addr>(endpoint.address)};
}

template <typename Value>
bool set_option(const Socket& socket, int level, int option, const Value& value) {
    return ::setsockopt(socket.descriptor(), level, option, &value, sizeof value) == 0;
}

bool bind_to(const Socket& socket, const Endpoint& at) {
    const sockaddr_in address = socket_address(at);
    return ::bind(socket.descriptor(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

/// On the interface that a client which names none would use, or on loopback where there is no network.
bool join(const Socket& socket, const Endpoint& group) {
    for (const in_addr_t choice : {INADDR_ANY, INADDR_LOOPBACK}) {
        const ip_mreq request{socket_address(group).sin_addr, {htonl(choice)}};
        if (set_option(socket, IPPROTO_IP, IP_ADD_MEMBERSHIP, request)) {
            return set_option(socket, IPPROTO_IP, IP_MULTICAST_IF, request.imr_interface);
        }
    }
    return false;
}

std::vector<Address> own_addresses() {
    // Multicast over loopback has no source address.
    std::vector<Address> addresses{Address{}};
    ifaddrs* all = nullptr;
    if (::getifaddrs(&all) != 0) return addresses;
    for (const ifaddrs* entry = all; entry != nullptr; entry = entry->ifa_next) {
        if (entry->ifa_addr == nullptr || entry->ifa_addr->sa_family != AF_INET) continue;
        addresses.push_back(std::bit_cast<Address>(reinterpret_cast<const sockaddr_in*>(entry->ifa_addr)->sin_addr));
    }
    ::freeifaddrs(all);
    return addresses;
}

std::string last_failure() {
    return std::generic_category().message(errno);
}

}  // namespace

Socket::Socket() : descriptor_(::socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) {
    if (!descriptor_.is_open()) throw Error("a UDP socket cannot be opened: " + last_failure());
}

void Socket::send(const Endpoint& to, std::string_view bytes) const {
    const sockaddr_in address = socket_address(to);
    ::sendto(descriptor_.number(), bytes.data(), bytes.size(), 0, reinterpret_cast<const sockaddr*>(&address),
             sizeof address);
}

Sender::Sender(const Endpoint& to, Reach reach) : to_(to) {
    if (!to.is_multicast()) return;
    // Linux keeps a datagram with no hops left off the wire only if this machine is in its group, so it joins.
    const int hops = reach == Reach::lan ? 1 : 0;
    if (!set_option(socket_, IPPROTO_IP, IP_MULTICAST_TTL, hops) || !join(socket_, to)) {
        throw Error(fmt::format("cannot multicast to {}: {}; {}, or give 127.0.0.1 in its place", name(to),
                                last_failure(), multicast_cure));
    }
}

Listener::Listener(const Endpoint& at, Reach reach, const std::string& what, const std::string& key, Drops& drops)
    : place_(what + " at " + name(at)), drops_(&drops) {
    // A group's port is shared with the other programs that listen to it. A command port is ours alone.
    if (at.is_multicast()) set_option(socket_, SOL_SOCKET, SO_REUSEADDR, 1);
    if (!bind_to(socket_, at)) {
        throw Error(fmt::format("cannot listen for {}: {}; end the program that has the port, or change {}", place_,
                                last_failure(), key));
    }
    if (at.is_multicast() && !join(socket_, at))
        throw Error(
            fmt::format("cannot listen for {}: {}; {}, or change {}", place_, last_failure(), multicast_cure, key));
    if (at.is_multicast() && reach == Reach::machine) senders_ = own_addresses();
}

void Listener::drain(const Reader& read) {
    std::array<char, longest_datagram> bytes;
    for (int count = 0; count < most_read + most_skipped; ++count) {
        sockaddr_in address{};
        socklen_t size = sizeof address;
        const ssize_t length = ::recvfrom(socket_.descriptor(), bytes.data(), bytes.size(), MSG_TRUNC,
                                          reinterpret_cast<sockaddr*>(&address), &size);
        if (length < 0) return;
        const Endpoint from{std::bit_cast<Address>(address.sin_addr), ntohs(address.sin_port)};
        if (count >= most_read) {
            drop(Fault::flooding);
        } else if (!is_in_reach(from)) {
            drop(Fault::from_elsewhere);
        } else if (length > std::ssize(bytes)) {
            drop(Fault::oversized);
        } else if (!read({bytes.data(), static_cast<std::size_t>(length)}, from)) {
            drop(Fault::malformed);
        }
    }
}

void Listener::drain_until(const Reader& read, const bool& done, Seconds patience) {
    const Seconds deadline = wall_time() + patience;
    const std::array<const Listener*, 1> self{this};
    do {
        if (await_datagram(self, deadline - wall_time())) drain(read);
    } while (!done && wall_time() < deadline);
}

bool Listener::is_in_reach(const Endpoint& sender) const {
    return senders_.empty() || std::ranges::find(senders_, sender.address) != senders_.end();
}

std::optional<std::string> multicast_trouble(const std::vector<Endpoint>& addresses) {
    for (const Endpoint& group : addresses) {
        // They name no interface, so they need a route.
        const ip_mreq request{socket_address(group).sin_addr, {htonl(INADDR_ANY)}};
        if (group.is_multicast() && !set_option(Socket(), IPPROTO_IP, IP_ADD_MEMBERSHIP, request))
            return fmt::format("this computer has no route for multicast to {}; {}", name(group), multicast_cure);
    }
    return std::nullopt;
}

bool is_closed(const Endpoint& address) {
    return bind_to(Socket(), address);
}

bool await_datagram(std::span<const Listener* const> listeners, Seconds patience) {
    std::vector<pollfd> requests;
    for (const Listener* listener : listeners) requests.push_back({listener->socket().descriptor(), POLLIN, 0});
    const int milliseconds = static_cast<int>(std::ceil(1000 * std::max(patience.count(), 0.0)));
    return ::poll(requests.data(), requests.size(), milliseconds) > 0;
}

}  // namespace mirobridge::league
