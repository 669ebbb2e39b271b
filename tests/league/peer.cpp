#include "peer.hpp"

#include <net/if.h>
#include <netinet/in.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <stdexcept>
#include <thread>

namespace mirobridge::test {
namespace {

enum WireType { varint = 0, eight_bytes = 1, with_length = 2, four_bytes = 5 };

std::string as_varint(std::uint64_t value) {
    std::string bytes;
    for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
    return bytes + static_cast<char>(value);
}

std::uint64_t read_varint(const std::string& bytes, std::size_t& at) {
    std::uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
        const auto byte = static_cast<std::uint8_t>(bytes.at(at++));
        value |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80) return value;
    }
}

std::string tag(int field, WireType type) {
    return as_varint(static_cast<std::uint64_t>(field << 3 | type));
}

template <typename Number>
std::string raw(Number value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

template <typename Number>
Number last_of(const std::vector<Message>& parts) {
    Number value{};
    if (parts.empty()) return value;
    if (parts.back().bytes.size() != sizeof value) throw std::runtime_error("the field has another type");
    std::memcpy(&value, parts.back().bytes.data(), sizeof value);
    return value;
}

sockaddr_in at_port(int port) {
    return {AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}};
}

}  // namespace

Message& Message::whole(int field, std::uint64_t value) {
    bytes += tag(field, varint) + as_varint(value);
    return *this;
}

Message& Message::real(int field, double value) {
    bytes += tag(field, eight_bytes) + raw(value);
    return *this;
}

Message& Message::single(int field, float value) {
    bytes += tag(field, four_bytes) + raw(value);
    return *this;
}

Message& Message::part(int field, const Message& message) {
    bytes += tag(field, with_length) + as_varint(message.bytes.size()) + message.bytes;
    return *this;
}

std::uint64_t Message::whole(int field) const {
    return last_of<std::uint64_t>(parts(field));
}

double Message::real(int field) const {
    return last_of<double>(parts(field));
}

float Message::single(int field) const {
    return last_of<float>(parts(field));
}

std::vector<Message> Message::parts(int field) const {
    std::vector<Message> found;
    for (std::size_t at = 0; at < bytes.size();) {
        const std::uint64_t key = read_varint(bytes, at);
        Message value;
        if ((key & 7) == varint) {
            value.bytes = raw(read_varint(bytes, at));
        } else {
            const std::size_t size = (key & 7) == with_length  ? read_varint(bytes, at)
                                     : (key & 7) == four_bytes ? 4
                                                               : 8;
            value.bytes = bytes.substr(at, size);
            at += size;
        }
        if (static_cast<int>(key >> 3) == field) found.push_back(value);
    }
    return found;
}

Message fira_command(int id, bool yellow, double left, double right) {
    return Message().part(1, Message().part(1, Message().whole(1, id).whole(2, yellow).real(6, left).real(7, right)));
}

Message fira_replacement(int id, bool yellow, double x, double y, double degrees, bool turned_on) {
    const Message robot = Message().whole(1, id).real(2, x).real(3, y).real(4, degrees);
    return Message().part(2, Message().part(2, Message().part(1, robot).whole(5, yellow).whole(6, turned_on)));
}

Message fira_ball(double x, double y, double vx) {
    return Message().part(2, Message().part(1, Message().real(1, x).real(2, y).real(3, vx)));
}

Message vss_placement(int id, bool yellow, double x, double y) {
    return Message().part(1, Message().whole(1, yellow).part(2, Message().whole(1, id).real(2, x).real(3, y)));
}

Peer::Peer() : socket_(::socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) {
    sockaddr_in address = at_port(0);
    socklen_t size = sizeof address;
    if (::bind(socket_, reinterpret_cast<sockaddr*>(&address), size) != 0) throw std::runtime_error("no port is free");
    ::getsockname(socket_, reinterpret_cast<sockaddr*>(&address), &size);
    port_ = ntohs(address.sin_port);
}

Peer::~Peer() {
    ::close(socket_);
}

void Peer::send(int port, const std::string& bytes) const {
    const sockaddr_in address = at_port(port);
    ::sendto(socket_, bytes.data(), bytes.size(), 0, reinterpret_cast<const sockaddr*>(&address), sizeof address);
}

std::optional<Message> Peer::receive() const {
    std::array<char, 8192> bytes{};
    const ssize_t length = ::recv(socket_, bytes.data(), bytes.size(), 0);
    if (length < 0) return std::nullopt;
    return Message{std::string(bytes.data(), static_cast<std::size_t>(length))};
}

const Message& Peer::latest() {
    while (const std::optional<Message> message = receive()) latest_ = *message;
    return latest_;
}

std::string loopback(int port) {
    return "127.0.0.1:" + std::to_string(port);
}

bool in_own_network(const std::function<void()>& work, bool loopback_is_up) {
    bool entered = false;
    std::thread([&] {
        if (::unshare(CLONE_NEWNET) != 0) return;
        ifreq request{.ifr_ifrn = {"lo"}};
        request.ifr_flags = loopback_is_up ? IFF_UP | IFF_MULTICAST : 0;
        const int control = ::socket(AF_INET, SOCK_DGRAM, 0);
        entered = ::ioctl(control, SIOCSIFFLAGS, &request) == 0;
        ::close(control);
        if (entered) work();
    }).join();
    return entered;
}

}  // namespace mirobridge::test
