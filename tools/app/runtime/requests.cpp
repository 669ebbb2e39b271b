#include "tools/app/runtime/requests.hpp"

#include <boost/lockfree/queue.hpp>
#include <utility>

namespace mirobridge::runtime {

struct Requests::Queue {
    /// Seconds' worth from any number of consoles, for a loop that does not take them.
    boost::lockfree::queue<Request*> waiting{1024};
};

Requests::Requests() : queue_(std::make_unique<Queue>()) {}

Requests::~Requests() {
    queue_->waiting.consume_all(std::default_delete<Request>());
}

void Requests::post(Request request) const {
    const bool stops_robots = is<request::Stop, request::Quit, request::Close>(request);
    auto* posted = new Request(std::move(request));
    if (!(stops_robots ? queue_->waiting.push(posted) : queue_->waiting.bounded_push(posted))) delete posted;
}

std::optional<Request> Requests::take() const {
    if (os::QuitSignals::take_continue()) return request::Resumed{};
    if (os::QuitSignals::take_quit()) return request::Quit{};
    Request* oldest = nullptr;
    if (!queue_->waiting.pop(oldest)) return std::nullopt;
    return std::move(*std::unique_ptr<Request>(oldest));
}

}  // namespace mirobridge::runtime
