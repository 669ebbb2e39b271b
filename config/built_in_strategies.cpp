#include "config/built_in_strategies.hpp"

#include "config/presets.hpp"
#include "config/spelling.hpp"
#include "config/team_file.hpp"

#include "core/flocking/flock_strategy.hpp"
#include "core/strategy/chaser.hpp"
#include "core/strategy/figure_eight.hpp"
#include "core/strategy/scenes/kicker.hpp"
#include "core/strategy/scenes/sensor_driving.hpp"
#include "core/strategy/team/default_team.hpp"

namespace mirobridge {
namespace {

class Still final : public Strategy {
public:
    Orders decide(const Situation& /*situation*/) override { return {}; }
    bool lines_up() const override { return false; }
};

template <typename Kind>
std::unique_ptr<Strategy> make() {
    return std::make_unique<Kind>();
}

std::unique_ptr<Strategy> make_fast_eight() {
    return std::make_unique<FigureEight>(FigureEight::fast());
}

template <flocking::Job job>
std::unique_ptr<Strategy> make_flock() {
    return flocking::make_flock_strategy(job);
}

struct BuiltIn {
    std::string_view name;
    std::unique_ptr<Strategy> (*make)();
};

constexpr std::array built_ins{BuiltIn{"chaser", make<Chaser>},
                               BuiltIn{"still", make<Still>},
                               BuiltIn{"eight", make<FigureEight>},
                               BuiltIn{"eight-fast", make_fast_eight},
                               BuiltIn{"homing", make_flock<flocking::Job::homing>},
                               BuiltIn{"covering", make_flock<flocking::Job::covering>},
                               BuiltIn{"searching", make_flock<flocking::Job::searching>},
                               BuiltIn{"shepherding", make_flock<flocking::Job::shepherding>},
                               BuiltIn{"kicker", make_kicker},
                               BuiltIn{"follow-line", make_line_follower},
                               BuiltIn{"avoid-obstacles", make_obstacle_avoider}};

}  // namespace

std::vector<std::string> built_in_strategy_names() {
    std::vector<std::string> names = config::preset_names("teams");
    for (const BuiltIn& strategy : built_ins) names.emplace_back(strategy.name);
    return names;
}

std::unique_ptr<Strategy> make_built_in_strategy(std::string_view name) {
    for (const BuiltIn& strategy : built_ins) {
        if (config::same_name(strategy.name, name)) return strategy.make();
    }
    for (const std::string& team : config::preset_names("teams")) {
        if (config::same_name(team, name)) return make_team(config::load_team(team));
    }
    return nullptr;
}

}  // namespace mirobridge
