#pragma once

#include <algorithm>
#include <cstddef>
#include <map>

#include "core/time.hpp"

namespace mirobridge::radio {

/// Notices that an armed controller has fallen silent: altogether, or on a link that it was driving.
class Watchdog {
public:
    static constexpr Seconds patience{0.2};

    explicit Watchdog(Seconds armed_at) : armed_at_(armed_at) {}

    void feed(std::size_t link, Seconds now) { fed_at_[link] = now; }

    [[nodiscard]] Seconds deadline() const {
        const auto hungriest = std::ranges::min_element(fed_at_, {}, [](const auto& link) { return link.second; });
        return (hungriest == fed_at_.end() ? armed_at_ : hungriest->second) + patience;
    }

private:
    Seconds armed_at_;
    std::map<std::size_t, Seconds> fed_at_;
};

}  // namespace mirobridge::radio
