#include "tools/sdk/programs/program.hpp"

#include <fmt/core.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/error.hpp"
#include "tools/os/clock.hpp"
#include "tools/sdk/kit/wire.hpp"
#include "tools/sdk/programs/orders.hpp"

namespace mirobridge::programs {
namespace {

using Outcome = kit::MessageSocket::Outcome;

constexpr Seconds live_patience{2};
constexpr Seconds lockstep_patience{20};
constexpr Seconds longest_load{60};
constexpr Seconds longest_exit{2};
/// From a channel's closing to the end of its process.
constexpr Seconds last_breath{0.02};
constexpr std::size_t longest_failure = 4000;
constexpr auto garbled = "sent something that is not an Answer of strategy.proto";

}  // namespace

Program::Program(const Source& source, const os::Invocation& invocation, Pace pace, const std::stop_token& stop)
    : name_(source.path),
      patience_(source.settings.patience.value_or(pace == Pace::live ? live_patience : lockstep_patience)),
      deadline_(pace == Pace::live ? source.settings.deadline : patience_),
      question_(std::make_unique<wire::Question>()),
      incoming_(std::make_unique<wire::Answer>()),
      orders_(std::make_unique<wire::Answer>()) {
    {
        auto [our_end, its_end] = os::make_socket_pair(SOCK_STREAM);
        channel_.emplace(std::move(our_end));
        // What it prints is no result of ours, so it goes to standard error.
        process_.emplace(invocation, STDERR_FILENO, its_end.number());
    }
    await_ready(stop);
}

Program::~Program() {
    channel_->hang_up();
    process_->await_end(longest_exit);
}

void Program::await_ready(const std::stop_token& stop) {
    const Seconds limit = std::max(longest_load, patience_);
    const auto deadline = wall_time() + limit;
    Outcome outcome = Outcome::late;
    while (outcome == Outcome::late && wall_time() < deadline && !stop.stop_requested()) {
        outcome = channel_->receive(*incoming_, Seconds(0.05));
    }
    if (outcome == Outcome::late) throw Error(fmt::format("{} was not ready after {:g} s", name_, limit.count()));
    if (outcome == Outcome::closed) {
        const int end = process_->await_end(longest_exit).value_or(0);
        throw Error(end == 0 ? name_ + " ended without playing; it has to call play, or make a Script"
                             : name_ + " " + os::account_of_end(end) + " before it played");
    }
    if (!incoming_->failure().empty())
        throw Error(name_ + " does not load:\n" + incoming_->failure().substr(0, longest_failure));
    if (outcome == Outcome::garbled || !incoming_->has_ready()) throw Error(name_ + " " + garbled);
    lines_up_ = !incoming_->ready().stays_put();
    files_.assign(incoming_->ready().files().begin(), incoming_->ready().files().end());
}

Orders Program::decide(const Situation& situation) {
    decided_ = true;
    collect_orders(Seconds(0));
    if (asked_ == Asked::nothing && !has_ended()) {
        ask(situation, nullptr);
        collect_orders(deadline_);
    }
    if (has_ended()) return {};
    if (asked_ != Asked::nothing && situation.time - answered_about_ > answer_life) {
        if (situation.time - asked_about_ > answer_life) warn_once("is slow to answer, and its robots stop meanwhile");
        return {};
    }
    return orders_in(*orders_, situation, [this](const std::string& complaint) { warn_once(complaint); });
}

Swing Program::swing_of(int number) const {
    for (const wire::Swing& swing : orders_->swings()) {
        if (swing.number() == number && !has_ended()) return {swing.to(), swing.speed()};
    }
    return {};
}

void Program::world_jumped() {
    jumped_ = true;
    orders_->Clear();
    if (asked_ == Asked::orders) asked_ = Asked::something_past;
}

Places Program::places_for(const Situation& situation, const Restart& restart) {
    // The robots stand still for a restart, so it can wait longer than a cycle does.
    const Seconds patience = std::max(deadline_, Seconds(0.02));
    collect_orders(patience);
    if (asked_ != Asked::nothing || has_ended()) return {};
    ask(situation, &restart);
    if (!await_answer(patience)) return {};
    return places_in(*incoming_, [this](const std::string& complaint) { warn_once(complaint); });
}

std::vector<Drawing> Program::drawings() const {
    watched_ = true;
    return has_ended() ? std::vector<Drawing>{} : drawings_in(*orders_);
}

void Program::keep_watch() {
    if (!std::exchange(decided_, false)) {
        collect_orders(Seconds(0));
        if (asked_ == Asked::nothing) await_answer(Seconds(0));
    }
    overdue_ = asked_ != Asked::nothing && wall_time() - asked_at_ > answer_life;
}

std::vector<Notice> Program::take_notices() {
    if (state_ == State::gone) {
        const std::optional<int> end = process_->await_end(deadline_ == patience_ ? patience_ : last_breath);
        if (end == 0) {
            state_ = State::over;
            notices_.push_back({Notice::Level::news, name_ + " has finished"});
        } else if (end || wall_time() - gone_at_ > patience_) {
            fail(end ? os::account_of_end(*end) : "closed its channel");
        }
    }
    return std::exchange(notices_, {});
}

void Program::ask(const Situation& situation, const Restart* restart) {
    question_->Clear();
    if (!std::exchange(knows_field_, true)) kit::write(situation, *question_->mutable_field());
    kit::write(situation, *question_->mutable_situation());
    question_->set_world_jumped(std::exchange(jumped_, false));
    question_->set_held(held_);
    question_->set_watched(std::exchange(watched_, false));
    if (restart != nullptr) kit::write(*restart, *question_->mutable_places_for());

    asked_ = restart == nullptr ? Asked::orders : Asked::something_past;
    asked_at_ = wall_time();
    asked_about_ = situation.time;
    // If it is gone, its last words are still there to be received.
    if (channel_->send(*question_, Seconds(0)) == Outcome::late) fail("answers without reading its questions");
}

bool Program::await_answer(Seconds patience) {
    if (has_ended()) return false;
    switch (channel_->receive(*incoming_, patience)) {
        case Outcome::done:
            asked_ = Asked::nothing;
            if (!incoming_->failure().empty()) fail("failed:\n" + incoming_->failure().substr(0, longest_failure));
            return !has_ended();
        case Outcome::late:
            if (asked_ != Asked::nothing && wall_time() - asked_at_ >= patience_) {
                fail(fmt::format("hung: it gave no answer for {:g} s (programs.patience)", patience_.count()));
            }
            break;
        case Outcome::closed:
            state_ = State::gone;
            gone_at_ = wall_time();
            break;
        case Outcome::garbled: fail(garbled); break;
    }
    return false;
}

void Program::collect_orders(Seconds patience) {
    const bool wanted = asked_ == Asked::orders;
    if (asked_ == Asked::nothing || !await_answer(patience) || !wanted) return;
    orders_.swap(incoming_);
    answered_about_ = asked_about_;
}

void Program::fail(const std::string& cause) {
    state_ = State::over;
    process_->kill();
    failure_ = name_ + " " + cause;
    notices_.push_back({Notice::Level::fault, *failure_});
}

void Program::warn_once(const std::string& complaint) {
    if (complaints_.insert(complaint).second) notices_.push_back({Notice::Level::warning, name_ + " " + complaint});
}

}  // namespace mirobridge::programs
