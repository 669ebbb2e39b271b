#include "radio/link/ipc_socket.hpp"

#include <sys/socket.h>

#include <cerrno>

#include "radio/link/archive.hpp"
#include "tools/os/clock.hpp"
#include "tools/os/poll.hpp"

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
    return os::wait_until(socket_.number(), event, wall_time() + limit);
}

template bool IpcSocket::send(const Setup&);
template bool IpcSocket::send(const Order&);
template bool IpcSocket::send(const Report&);
template std::optional<Setup> IpcSocket::receive();
template std::optional<Order> IpcSocket::receive();
template std::optional<Report> IpcSocket::receive();

}  // namespace mirobridge::radio
