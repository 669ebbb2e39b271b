#include "tools/app/runtime/requests.hpp"

#include <termios.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <ctime>
#include <memory>
#include <string_view>
#include <utility>

#include "tools/app/runtime/full_output.hpp"

namespace mirobridge::runtime {
namespace {

constexpr std::array handled_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGCONT};

/// Seconds' worth from any number of consoles, for a loop that does not take them.
constexpr int most_waiting = 1024;

std::atomic<bool> signalled_to_quit{false};
std::atomic<bool> continued{false};
std::atomic<std::time_t> first_asked_to_quit{0};
std::optional<termios> terminal_modes;

/// A loop that hangs never reads the first request. The guardian has stopped the wheels by now.
void leave_if_asked_before() {
    const std::time_t now = std::time(nullptr);
    std::time_t first = 0;
    if (first_asked_to_quit.compare_exchange_strong(first, now) || now - first < 2) return;
    constexpr std::string_view message = "mirobridge: the loop does not answer, as when a strategy hangs; leaving\n";
    [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, message.data(), message.size());
    if (terminal_modes && ::tcgetpgrp(STDIN_FILENO) == ::getpgrp())
        ::tcsetattr(STDIN_FILENO, TCSANOW, &*terminal_modes);
    ::_exit(1);
}

void on_signal(int number) {
    const int interrupted_errno = errno;
    if (number != SIGCONT) {
        stop_waiting_for_full_output();
        leave_if_asked_before();
    }
    (number == SIGCONT ? continued : signalled_to_quit) = true;
    errno = interrupted_errno;
}

}  // namespace

struct Requests::Node {
    Request request;
    Node* next = nullptr;
};

Requests::Requests() {
    if (termios modes{}; ::tcgetattr(STDIN_FILENO, &modes) == 0) terminal_modes = modes;
    first_asked_to_quit = 0;
    signalled_to_quit = continued = false;
    for (const int number : handled_signals) std::signal(number, on_signal);
    // A closed terminal or FIFO, or a file at its size limit, must not end the program before it has stopped the
    // wheels.
    for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);
}

Requests::~Requests() {
    for (const int number : handled_signals) std::signal(number, SIG_DFL);
    while (take()) {
    }
}

void Requests::post(Request request) const {
    if (waiting_ >= most_waiting && !is<request::Stop, request::Quit, request::Close>(request)) return;
    ++waiting_;
    auto* node = new Node{std::move(request), posted_};
    while (!posted_.compare_exchange_weak(node->next, node)) {
    }
}

std::optional<Request> Requests::take() const {
    if (continued.exchange(false)) return request::Resumed{};
    if (signalled_to_quit.exchange(false)) return request::Quit{};
    for (Node* node = in_order_ == nullptr ? posted_.exchange(nullptr) : nullptr; node != nullptr;) {
        Node* older = std::exchange(node->next, in_order_);
        in_order_ = std::exchange(node, older);
    }
    if (in_order_ == nullptr) return std::nullopt;
    const std::unique_ptr<Node> oldest(std::exchange(in_order_, in_order_->next));
    --waiting_;
    return std::move(oldest->request);
}

}  // namespace mirobridge::runtime
