#include "tools/testbed/twin/port_end.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "core/error.hpp"
#include "tools/os/poll.hpp"

namespace mirobridge::twin {

PortEnd::PortEnd(std::string path) : path_(std::move(path)) {
    if (is_udp()) {
        open_udp();
    } else {
        open_pty();
    }
}

PortEnd::~PortEnd() {
    // A link to a closed pty would lead to whichever terminal next gets its number.
    if (!is_udp()) ::unlink(path_.c_str());
}

void PortEnd::open_pty() {
    namespace fs = std::filesystem;
    if (fs::exists(path_) && !fs::is_symlink(path_))
        throw Error(path_ + " is in the way; move it, or give the twin another folder");
    file_ = os::FileDescriptor(::posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC));
    if (!file_.is_open() || ::grantpt(file_.number()) != 0 || ::unlockpt(file_.number()) != 0)
        throw Error(fmt::format("cannot make a pty: {}", std::strerror(errno)));
    const std::string device = ::ptsname(file_.number());
    // Having been opened and closed once, it reports a hang-up for as long as nobody has it open.
    const os::FileDescriptor far_end(::open(device.c_str(), O_RDWR | O_NOCTTY | O_CLOEXEC));
    termios modes{};
    ::tcgetattr(far_end.number(), &modes);
    ::cfmakeraw(&modes);
    ::tcsetattr(far_end.number(), TCSANOW, &modes);
    fs::remove(path_);
    fs::create_symlink(device, path_);
    name_ = fs::path(path_).filename();
}

void PortEnd::open_udp() {
    file_ = os::FileDescriptor(::socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (!file_.is_open() || ::bind(file_.number(), generic, size) != 0 ||
        ::getsockname(file_.number(), generic, &size) != 0) {
        throw Error(fmt::format("cannot listen on UDP: {}", std::strerror(errno)));
    }
    name_ = fmt::format("udp://127.0.0.1:{}", ntohs(address.sin_port));
}

bool PortEnd::connected() const {
    pollfd state{file_.number(), POLLIN, 0};
    ::poll(&state, 1, 0);
    return (state.revents & POLLHUP) == 0 || (state.revents & POLLIN) != 0;
}

void PortEnd::await(Seconds patience) const {
    os::wait_until(file_.number(), POLLIN, wall_time() + std::min(patience, Seconds(1)));
}

radio::Bytes PortEnd::read() {
    std::array<std::uint8_t, 4096> bytes{};
    socklen_t size = sizeof sender_;
    const ssize_t count = is_udp() ? ::recvfrom(file_.number(), bytes.data(), bytes.size(), 0,
                                                reinterpret_cast<sockaddr*>(&sender_), &size)
                                   : ::read(file_.number(), bytes.data(), bytes.size());
    return {bytes.begin(), bytes.begin() + std::max<ssize_t>(count, 0)};
}

void PortEnd::write(radio::ByteView bytes) const {
    if (bytes.empty()) return;
    std::ignore = is_udp() ? ::sendto(file_.number(), bytes.data(), bytes.size(), 0,
                                      reinterpret_cast<const sockaddr*>(&sender_), sizeof sender_)
                           : ::write(file_.number(), bytes.data(), bytes.size());
}

}  // namespace mirobridge::twin
