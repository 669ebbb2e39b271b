#include "far_end.hpp"

#include <fcntl.h>
#include <netinet/in.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "config/radio_format.hpp"

namespace mirobridge::test {
namespace {

void must(bool worked) {
    if (!worked) throw std::runtime_error("the far end of the radio failed");
}

}  // namespace

FarEnd::FarEnd(const std::string& format, std::vector<int> addresses, Kind kind)
    : kind_(kind),
      link_{Team::blue, config::load_radio_format(format), addresses, scratch_.path("radio")},
      decoder_(link_.format, std::move(addresses)) {
    plug_in();
}

void FarEnd::unplug() {
    ::close(std::exchange(descriptor_, -1));
    std::filesystem::remove(scratch_.path("radio"));
}

void FarEnd::plug_in() {
    if (kind_ == Kind::pty) {
        descriptor_ = ::posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
        must(descriptor_ >= 0 && ::grantpt(descriptor_) == 0 && ::unlockpt(descriptor_) == 0);
        std::filesystem::create_symlink(::ptsname(descriptor_), link_.port);
        return;
    }
    descriptor_ = ::socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    must(::bind(descriptor_, generic, size) == 0 && ::getsockname(descriptor_, generic, &size) == 0);
    link_.port = "udp://127.0.0.1:" + std::to_string(ntohs(address.sin_port));
}

const std::vector<radio::Heard>& FarEnd::listen() {
    std::array<std::uint8_t, 4096> bytes{};
    for (ssize_t size = 0; (size = ::read(descriptor_, bytes.data(), bytes.size())) > 0;) {
        const auto more = decoder_.feed({bytes.data(), static_cast<std::size_t>(size)}, kind_ == Kind::udp);
        heard_.insert(heard_.end(), more.begin(), more.end());
    }
    return heard_;
}

bool FarEnd::is_moving(int address) {
    listen();
    const auto last =
        std::find_if(heard_.rbegin(), heard_.rend(), [&](const auto& heard) { return heard.address == address; });
    return last != heard_.rend() && last->throttle != Throttle{};
}

bool FarEnd::ever_moved() {
    return std::ranges::any_of(listen(), [](const radio::Heard& heard) { return heard.throttle != Throttle{}; });
}

void FarEnd::say(radio::ByteView bytes) const {
    must(::write(descriptor_, bytes.data(), bytes.size()) == std::ssize(bytes));
}

}  // namespace mirobridge::test
