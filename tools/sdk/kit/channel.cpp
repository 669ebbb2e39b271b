#include "tools/sdk/kit/channel.hpp"

#include <google/protobuf/message_lite.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdint>

#include "tools/os/clock.hpp"
#include "tools/os/poll.hpp"

namespace mirobridge::kit {
namespace {

using Deadline = std::optional<Seconds>;

constexpr std::size_t length_bytes = 4;
constexpr std::size_t longest_message = 1 << 24;

Deadline deadline_after(std::optional<Seconds> patience) {
    return patience ? Deadline(wall_time() + *patience) : std::nullopt;
}

std::size_t length_at_start_of(const std::string& bytes) {
    std::size_t length = 0;
    for (std::size_t i = 0; i < length_bytes; ++i) length |= std::size_t{static_cast<std::uint8_t>(bytes[i])} << 8 * i;
    return length;
}

}  // namespace

MessageSocket::Outcome MessageSocket::send(const google::protobuf::MessageLite& message,
                                           std::optional<Seconds> patience) {
    const Deadline deadline = deadline_after(patience);
    outgoing_.assign(length_bytes, 0);
    message.AppendToString(&outgoing_);
    const std::size_t length = outgoing_.size() - length_bytes;
    for (std::size_t i = 0; i < length_bytes; ++i) outgoing_[i] = static_cast<char>(length >> 8 * i);

    for (std::string_view rest = outgoing_; !rest.empty();) {
        const ssize_t sent = ::send(socket_.number(), rest.data(), rest.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent >= 0) {
            rest.remove_prefix(static_cast<std::size_t>(sent));
        } else if (errno != EAGAIN) {
            return Outcome::closed;
        } else if (!os::wait_until(socket_.number(), POLLOUT, deadline)) {
            return Outcome::late;
        }
    }
    return Outcome::done;
}

MessageSocket::Outcome MessageSocket::receive(google::protobuf::MessageLite& message, std::optional<Seconds> patience) {
    const Deadline deadline = deadline_after(patience);
    while (true) {
        if (incoming_.size() >= length_bytes) {
            const std::size_t length = length_at_start_of(incoming_);
            if (length > longest_message) return Outcome::garbled;
            if (incoming_.size() >= length_bytes + length) {
                const bool parsed = message.ParseFromArray(incoming_.data() + length_bytes, static_cast<int>(length));
                incoming_.erase(0, length_bytes + length);
                return parsed ? Outcome::done : Outcome::garbled;
            }
        }
        if (deadline && !os::wait_until(socket_.number(), POLLIN, deadline)) return Outcome::late;
        std::array<char, 1 << 16> bytes;
        const ssize_t count = ::recv(socket_.number(), bytes.data(), bytes.size(), deadline ? MSG_DONTWAIT : 0);
        if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) return Outcome::closed;
        if (count > 0) incoming_.append(bytes.data(), static_cast<std::size_t>(count));
    }
}

void MessageSocket::hang_up() const {
    ::shutdown(socket_.number(), SHUT_WR);
}

}  // namespace mirobridge::kit
