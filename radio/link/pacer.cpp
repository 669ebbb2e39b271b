#include "radio/link/pacer.hpp"

#include <algorithm>
#include <tuple>

namespace mirobridge::radio {
namespace {

/// A wire with no more than this left to send is keeping up; cameras deliver frames unevenly.
constexpr Seconds jitter{0.010};
/// Even then, no more than this is written ahead, since a stop would have to wait behind it.
constexpr Seconds longest_burst{0.050};
/// A turn is written this early, so that a full wire does not idle while we wake.
constexpr Seconds head_start{0.002};

bool moves(Throttle throttle) {
    return throttle.left != 0 || throttle.right != 0;
}

}  // namespace

Pacer::Pacer(std::span<const int> addresses, Seconds byte_time, bool one_frame)
    : byte_time_(byte_time), one_frame_(one_frame) {
    for (const int address : addresses) {
        robots_.push_back({address, std::nullopt});
    }
}

void Pacer::offer(std::span<const RobotCommand> commands, Seconds now) {
    count_offer(now);
    keeping_up_ = !anything_waits() && free_at_ - now <= jitter;
    for (Robot& robot : robots_) {
        const auto command = std::ranges::find(commands, robot.address, &RobotCommand::address);
        superseded_ += robot.waiting ? 1U : 0U;
        robot.waiting = command == commands.end() ? Throttle{} : within_range(command->throttle);
    }
}

std::vector<RobotCommand> Pacer::take(Seconds now) {
    if (!anything_waits() || now < free_at_ - (keeping_up_ ? longest_burst : head_start)) {
        keeping_up_ = false;
        return {};
    }
    std::vector<RobotCommand> commands;
    if (one_frame_) {
        for (Robot& robot : robots_) {
            commands.push_back(serve(robot));
        }
        return commands;
    }
    const auto place_in_line = [&](const Robot& robot) {
        const bool must_stop = robot.waiting && robot.moving && !moves(*robot.waiting);
        return std::tuple{!robot.waiting, !must_stop, keeping_up_ ? 0 : robot.last_turn};
    };
    return {serve(*std::ranges::min_element(robots_, {}, place_in_line))};
}

void Pacer::occupy(std::size_t bytes, Seconds now) {
    const Seconds duration = byte_time_ * static_cast<double>(bytes);
    free_at_ = std::max(free_at_, now) + duration;
    if (tally_) {
        tally_->busy += duration;
    }
}

std::optional<Seconds> Pacer::next_turn() const {
    return anything_waits() ? std::optional{free_at_ - head_start} : std::nullopt;
}

bool Pacer::anything_waits() const {
    return std::ranges::any_of(robots_, [](const Robot& robot) { return robot.waiting.has_value(); });
}

RobotCommand Pacer::serve(Robot& robot) {
    const RobotCommand command{robot.address, *robot.waiting};
    robot = {robot.address, std::nullopt, moves(command.throttle), ++turns_};
    if (tally_) {
        ++tally_->turns;
    }
    return command;
}

void Pacer::count_offer(Seconds now) {
    if (tally_ && now - tally_->start >= Seconds{1}) {
        const Seconds elapsed = now - tally_->start;
        const Shortfall rates{tally_->offers / elapsed.count(),
                              tally_->turns / elapsed.count() / static_cast<double>(robots_.size())};
        const bool falls_short = tally_->busy > 0.9 * elapsed && rates.delivered < 0.95 * rates.offered;
        shortfall_ = falls_short ? std::optional{rates} : std::nullopt;
        tally_.reset();
    }
    if (!tally_) {
        tally_ = Tally{now};
    }
    ++tally_->offers;
}

}  // namespace mirobridge::radio
