#include "tools/wiring/requests.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <string>

#include "core/error.hpp"

namespace mirobridge::wiring {
namespace {

constexpr std::array handled_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGCONT};

std::atomic<const Requests*> receiver{nullptr};

void on_signal(int number) {
    const int interrupted_errno = errno;
    if (const Requests* requests = receiver) requests->post(number == SIGCONT ? Request::resumed : Request::quit);
    errno = interrupted_errno;
}

}  // namespace

Requests::Requests() {
    if (::pipe2(pipe_.data(), O_NONBLOCK | O_CLOEXEC) != 0)
        throw Error(std::string("cannot make a pipe: ") + std::strerror(errno));
    receiver = this;
    for (const int number : handled_signals) std::signal(number, on_signal);
    // A closed terminal or FIFO must not end the program before it has stopped the wheels.
    std::signal(SIGPIPE, SIG_IGN);
}

Requests::~Requests() {
    for (const int number : handled_signals) std::signal(number, SIG_DFL);
    receiver = nullptr;
    for (const int end : pipe_) ::close(end);
}

void Requests::post(Request request) const {
    // The pipe holds 65536 requests, and is emptied every cycle.
    [[maybe_unused]] const ssize_t written = ::write(pipe_[1], &request, 1);
}

std::optional<Request> Requests::take() const {
    Request request{};
    if (::read(pipe_[0], &request, 1) != 1) return std::nullopt;
    return request;
}

}  // namespace mirobridge::wiring
