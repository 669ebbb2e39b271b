#include "radio/link/ipc_socket.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <cerrno>
#include <chrono>

#include "radio/link/archive.hpp"
#include "tools/os/clock.hpp"

namespace mirobridge::radio {

template <typename Message>
bool IpcSocket::send(const Message& message) {
    const Bytes bytes = Archive::pack(message);
    return ::send(socket_.number(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL) >= 0;
}

template <typename Message>
std::optional<Message> IpcSocket::receive() {
    const auto read = [&] { return ::recv(socket_.number(), buffer_.data(), buffer_.size(), MSG_DONTWAIT); };
    ssize_t size = read();
    if (size < 0 && errno == ECONNRESET) {
        size = read();  // The other side left ours unread, which is reported once, ahead of its own last messages.
    }
    if (size <= 0) {
        over_ = size == 0 || (errno != EAGAIN && errno != EINTR);
        return std::nullopt;
    }
    return Archive::unpack<Message>(ByteView{buffer_}.first(static_cast<std::size_t>(size)));
}

void IpcSocket::stop_sending() const {
    ::shutdown(socket_.number(), SHUT_WR);
}

bool IpcSocket::wait_for(short event, Seconds limit) const {
    const Seconds deadline = wall_time() + limit;
    pollfd wanted{socket_.number(), event, 0};
    for (Seconds left = limit; left > Seconds{0}; left = deadline - wall_time()) {
        if (::poll(&wanted, 1, std::chrono::ceil<std::chrono::duration<int, std::milli>>(left).count()) > 0) {
            return true;
        }
    }
    return false;
}

template bool IpcSocket::send(const Setup&);
template bool IpcSocket::send(const Order&);
template bool IpcSocket::send(const Report&);
template std::optional<Setup> IpcSocket::receive();
template std::optional<Order> IpcSocket::receive();
template std::optional<Report> IpcSocket::receive();

}  // namespace mirobridge::radio
