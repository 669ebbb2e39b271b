#pragma once

#include "core/strategy/strategy.hpp"
#include "tools/app/league/incoming.hpp"
#include "tools/sdk/kit/simurosot/screen.hpp"

namespace mirobridge::league {

/// A team that is driven over the network. As a strategy, it goes through all that any other does.
class ClientTeam final : public Strategy {
public:
    /// A robot stops when it has had no command for `silence`.
    ClientTeam(Team team, Seconds silence, simurosot::Scale scale) : team_(team), silence_(silence), scale_(scale) {}

    /// Takes its part of what came in a cycle. Returns whether it now has other places for the restart in hand.
    bool take(const Incoming& incoming, Seconds now, const RefereeState& referee);

    Orders decide(const Situation& situation) override;
    /// The robots of a client that is not there stay where they are.
    bool lines_up() const override { return is_heard() || has_placed(); }
    Places places_for(const Situation& /*situation*/, const Restart& /*restart*/) override { return wishes_; }

    bool is_heard() const;
    /// It is not heard, or all that it asks for is to stand.
    bool is_idle() const;

private:
    struct Latest {
        Incoming::Wheels wheels;
        std::optional<Seconds> time;
    };

    bool is_fresh(const Latest& latest) const { return latest.time && now_ - *latest.time < silence_; }
    bool has_placed() const { return wishes_ != Places{}; }

    Team team_;
    Seconds silence_;
    simurosot::Scale scale_;
    Seconds now_{};
    std::array<Latest, max_robots_per_team> latest_;
    Places wishes_;
};

}  // namespace mirobridge::league
