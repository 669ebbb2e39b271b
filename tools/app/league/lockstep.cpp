#include "tools/app/league/lockstep.hpp"

#include <algorithm>

#include "tools/app/league/udp.hpp"

namespace mirobridge::league {
namespace {

/// For the rest of an answer, and for a client that may have ended.
constexpr Seconds answer_patience{0.5};
/// For commands after a replacement. A client that resets the field may send none until it has seen the result.
constexpr Seconds replacement_patience{0.05};
/// A client that answers only some frames is not paused between them.
constexpr int frames_to_be_in_step = 3;

}  // namespace

bool Lockstep::is_answered(const Incoming& incoming, bool replaced, bool may_pause, Seconds now) {
    if (!frame_) frame_ = {now + (expected_.empty() ? idle_tick : answer_patience)};
    if (replaced && !std::exchange(frame_->replaced, true) && !expected_.empty() && frame_->answered.empty())
        frame_->deadline = now + replacement_patience;
    const std::size_t before = frame_->answered.size();
    for (const Incoming::Wheels& wheels : incoming.wheels) {
        frame_->answered.insert(wheels.id);
        clients_[wheels.id.team].address = wheels.from;
    }
    frame_->answered.insert(incoming.garbled.begin(), incoming.garbled.end());
    if (frame_->answered.size() > before) frame_->deadline = now + answer_patience;

    const bool is_whole = !frame_->answered.empty() && std::ranges::includes(frame_->answered, expected_);
    if (!is_whole && now < frame_->deadline) return false;
    if (!is_whole && !replaced && may_pause && (is_paused(Team::blue) || is_paused(Team::yellow))) return false;
    if (is_whole || !replaced) {
        for (const Team team : both_teams) {
            int& frames = clients_[team].frames_in_a_row;
            frames = has_answered(team) ? std::min(frames + 1, frames_to_be_in_step) : 0;
        }
        expected_ = std::move(frame_->answered);
    }
    frame_.reset();
    return true;
}

bool Lockstep::has_answered(Team team) const {
    return std::ranges::count(frame_->answered, team, &RobotId::team) > 0;
}

/// A client that starts again waits for a frame before it sends anything, so one that has ended is not waited for.
bool Lockstep::is_paused(Team team) const {
    const Client& client = clients_[team];
    return !has_answered(team) && client.frames_in_a_row == frames_to_be_in_step && !is_closed(client.address);
}

}  // namespace mirobridge::league
