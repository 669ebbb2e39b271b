#include "tools/app/runtime/logged_loop.hpp"

namespace mirobridge::runtime {
namespace {

/// Stands between the loop and a strategy whose answers could not be had again, and notes them.
class AnswerRecorder final : public Strategy {
public:
    AnswerRecorder(Strategy& strategy, Answers& answers) : strategy_(&strategy), answers_(&answers) {}

    Orders decide(const Situation& situation) override {
        return answers_->orders.emplace(strategy_->decide(situation));
    }
    void plan_ahead() override { strategy_->plan_ahead(); }
    Swing swing_of(int number) const override { return answers_->swings[number] = strategy_->swing_of(number); }
    void world_jumped() override { strategy_->world_jumped(); }
    bool lines_up() const override { return answers_->lines_up.emplace_back(strategy_->lines_up()); }
    Places places_for(const Situation& situation, const Restart& restart) override {
        return answers_->places.emplace(strategy_->places_for(situation, restart));
    }
    std::vector<Drawing> drawings() const override { return strategy_->drawings(); }

private:
    Strategy* strategy_;
    Answers* answers_;
};

}  // namespace

LoggedLoop::LoggedLoop(const Setup& setup, const input::Enter& start)
    : loop_(setup, *start.arena, {}), cycle_{.before = {start, setup.rules}} {}

bool LoggedLoop::sense(const Report& report) {
    sensed_ = cycle_.ticked = true;
    cycle_.faults = report.faults;
    cycle_.saw_picture = loop_.sense(report);
    if (cycle_.saw_picture) cycle_.observation = *report.observation;
    return cycle_.saw_picture;
}

void LoggedLoop::apply(Input input) {
    auto* set = std::get_if<input::SetStrategy>(&input);
    if (set != nullptr && set->is_outside()) {
        answer_recorders_[set->team] = std::make_unique<AnswerRecorder>(*set->strategy, cycle_.answers[set->team]);
        set->strategy = answer_recorders_[set->team].get();
    }
    loop_.apply(input);
    if (auto* arm = std::get_if<input::Arm>(&input)) arm->granted = loop_.arming().armed();
    (sensed_ ? cycle_.during : cycle_.ticked ? after_acting_ : cycle_.before).push_back(std::move(input));
}

void LoggedLoop::act() {
    loop_.act();
    sensed_ = false;
    cycle_.commands = loop_.commands();
}

void LoggedLoop::begin_next_cycle() {
    cycle_ = {.before = std::exchange(after_acting_, {})};
}

}  // namespace mirobridge::runtime
