#include "tools/app/league/drops.hpp"

#include <fmt/core.h>

#include <array>

namespace mirobridge::league {
namespace {

const char* account_of(Fault fault) {
    constexpr std::array accounts{
        "a malformed datagram",
        "an oversized datagram",
        "a datagram of a flood (send a few for each frame)",
        "a value that is NaN, infinite or far off the field",
        "an unknown robot",
        "a message for a team that is not this client's to drive",
        "multicast from another machine (set network.reach to lan to hear it)",
        "a second machine's frame for the same camera (give each field its own port)",
    };
    return accounts.at(static_cast<std::size_t>(fault));
}

}  // namespace

void Drops::count(const std::string& place, Fault fault) {
    if (++counts_[{place, fault}] > 1) return;
    warnings_.push_back(fmt::format("{}: dropped {}; more like it are only counted", place, account_of(fault)));
}

std::vector<std::string> Drops::totals() const {
    std::vector<std::string> lines;
    for (const auto& [key, count] : counts_) {
        lines.push_back(fmt::format("{}: dropped {} in all: {}", key.first, count, account_of(key.second)));
    }
    return lines;
}

}  // namespace mirobridge::league
