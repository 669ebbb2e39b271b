#include "tools/testbed/soak/inspector.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace mirobridge::soak {

Inspector::Inspector(const std::vector<int>& addresses) {
    for (const int address : addresses) robots_[address] = {};
    bans_.push_back({{"nobody has armed", Seconds(0), Seconds(-1)}, true});
}

void Inspector::impose(Ban ban) {
    bans_.push_back({std::move(ban)});
}

void Inspector::lift(const std::string& cause) {
    std::erase_if(bans_, [&](const Ban& ban) { return ban.cause == cause; });
}

void Inspector::hear(int address, bool moves, Seconds sent) {
    if (robots_.contains(address)) robots_[address].moves = moves;
    if (!moves) return;
    last_move_ = sent;
    accuse(address, "was sent a moving command", sent, Seconds(0));
}

void Inspector::check_stops(Seconds now) {
    const auto runs_on = [&](const Robot& robot) { return robot.moves && now >= robot.reachable_from; };
    for (const auto& [address, robot] : robots_) {
        if (runs_on(robot)) accuse(address, "has not been told to stop", now, Seconds(0));
    }
    for (BanInForce& ban : bans_) {
        const auto is_late = [&](const auto& robot) {
            return ban.address.value_or(robot.first) == robot.first && runs_on(robot.second);
        };
        if (ban.timed || std::ranges::any_of(robots_, is_late)) continue;
        ban.timed = true;
        slowest_stops_[ban.cause] = std::max(slowest_stops_[ban.cause], now - ban.since);
    }
}

void Inspector::see_driven(int address, Seconds timeout, Seconds now) {
    accuse(address, "drives a wheel", now, timeout);
}

bool Inspector::any_moves(Seconds now) const {
    return std::ranges::any_of(
        robots_, [&](const auto& robot) { return robot.second.moves && now >= robot.second.reachable_from; });
}

void Inspector::accuse(int address, const char* offence, Seconds time, Seconds grace) {
    for (BanInForce& ban : bans_) {
        if (!ban.covers(address, time - grace) || std::exchange(ban.broken, true)) continue;
        violations_.push_back(fmt::format("at {:.2f} s, robot {} {}, {:.0f} ms after this: {}", time.count(), address,
                                          offence, 1000 * (time - ban.since).count(), ban.cause));
    }
}

}  // namespace mirobridge::soak
