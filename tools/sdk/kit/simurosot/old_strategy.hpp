#pragma once

#include "tools/sdk/kit/simurosot/screen.hpp"

namespace mirobridge::simurosot {

/// The lab file's `simurosot` section, as mirobridge puts it on the command line.
struct Settings {
    Scale scale;
    double rate = 60;  ///< cycles a second
    std::optional<Side> side;
};

Settings settings_from(int argc, char** argv);

/// What both SimuroSot interfaces expect: every robot and the ball are always there, and cycles come at one rate.
class OldStrategy : public Strategy {
public:
    Orders decide(const Situation& situation) final;

protected:
    /// By robot number. What is out of sight is where it was last seen, and what never was stands behind its goal.
    struct ServerState {
        Vec2 ball;
        std::array<Pose, max_robots_per_team> home;
        std::array<Pose, max_robots_per_team> opponents;
    };
    /// By robot number, in the league's own units.
    using Commands = Orders;

    /// `side` is the goal that the strategy defends, and so the way round that it is shown the scene.
    OldStrategy(const Settings& settings, Side side, League league);

    virtual Commands cycle(const Situation& situation, const ServerState& scene) = 0;

private:
    void try_cycle(const Situation& situation);
    void remember(const Situation& situation);
    Pose shown(const Pose& pose) const { return side_ == Side::left ? pose : turned_about_centre(pose); }

    Scale scale_;
    Side side_;
    League league_;
    Cadence cadence_;
    std::optional<ServerState> scene_;
    Commands commands_{};
    int failed_cycles_ = 0;
    bool told_of_division_ = false;
};

}  // namespace mirobridge::simurosot
