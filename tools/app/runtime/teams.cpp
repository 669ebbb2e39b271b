#include "tools/app/runtime/teams.hpp"

#include "config/team_file.hpp"
#include "core/strategy/team/default_team.hpp"
#include "tools/app/runtime/strategies.hpp"

namespace mirobridge::runtime {
namespace {

template <typename T>
bool is_ready(const std::future<T>& future) {
    return future.wait_for(Seconds(0)) == std::future_status::ready;
}

void announce_change(Team team, const std::string& change, Journal& journal, std::vector<Notice>& notices) {
    const bool disarms = journal.loop().has_real_robots(team) && journal.loop().arming().armed();
    if (disarms) journal.stop();
    notices.push_back({disarms ? Notice::Level::warning : Notice::Level::news,
                       change + (disarms ? ", and disarmed; arm to play it" : "")});
}

}  // namespace

template <typename T>
void Teams::retire(T leaving) {
    retiring_.push_back(std::async(
        std::launch::async, [](T /*destroyed*/) {}, std::move(leaving)));
}

Teams::~Teams() {
    for (const Team team : both_teams) wishes_[team].give_up.request_stop();
}

void Teams::load(Team team, const std::string& flag, const std::string& name) {
    install(make(team, flag, name, {}));
}

void Teams::load_in_background(Team team, const std::string& name) {
    Wish& wish = wishes_[team];
    wish.give_up.request_stop();
    if (wish.loaded.valid()) retire(std::move(wish.loaded));
    wish = {name, std::stop_source()};
}

void Teams::prepare(const Loop& loop) {
    for (const Team team : both_teams) {
        if (playing_[team].program != nullptr) playing_[team].program->playing().hold(loop.holds(team));
    }
}

PerTeam<bool> Teams::follow_up(Journal& journal, std::vector<Notice>& notices) {
    retiring_.remove_if(is_ready<void>);
    PerTeam<bool> replaced;
    for (const Team team : both_teams) {
        if (playing_[team].program != nullptr) tend_program(team, journal, notices);
        replaced[team] = !loading(team).empty() && grant_wish(team, journal, notices);
    }
    return replaced;
}

void Teams::revive() {
    for (const Team team : both_teams) {
        if (playing_[team].program != nullptr) playing_[team].program->revive();
    }
}

std::optional<std::string> Teams::failure() const {
    for (const Team team : both_teams) {
        programs::LiveProgram* program = playing_[team].program;
        if (program != nullptr && program->playing().failure()) return program->playing().failure();
    }
    return std::nullopt;
}

Teams::Loaded Teams::make(Team team, const std::string& flag, const std::string& name,
                          const std::stop_token& stop) const {
    using Kind = input::Cast::Kind;
    if (const std::optional<programs::Source> source = program_named(flag, name, *lab_)) {
        auto program = std::make_unique<programs::LiveProgram>(*source, pace_, stop);
        programs::LiveProgram* same = program.get();
        return {{team, Kind::outside, name}, std::move(program), same};
    }
    if (!is_team_file(name)) return {{team, Kind::built_in, name}, strategy_factory(flag, name, *lab_)()};
    const std::string text = config::load_team_text(flag, name);
    return {{team, Kind::team_file, name, text}, make_team(config::parse_team(text, name))};
}

void Teams::install(Loaded loaded) {
    loaded.cast.serial = ++serial_;
    Loaded& place = playing_[loaded.cast.team];
    if (place.program != nullptr) retire(std::move(place.strategy));
    place = std::move(loaded);
}

void Teams::tend_program(Team team, Journal& journal, std::vector<Notice>& notices) {
    programs::LiveProgram::News news = playing_[team].program->tend();
    for (Notice& notice : news.notices) {
        if (notice.level == Notice::Level::fault && journal.loop().has_real_robots(team)) {
            journal.fault(notice.text);
        } else {
            notices.push_back(std::move(notice));
        }
    }
    if (news.reloaded) announce_change(team, "Reloaded " + cast(team).name, journal, notices);
}

bool Teams::grant_wish(Team team, Journal& journal, std::vector<Notice>& notices) {
    Wish& wish = wishes_[team];
    if (!wish.loaded.valid()) {
        wish.loaded = std::async(std::launch::async, &Teams::make, this, team, "the strategy", wish.name,
                                 wish.give_up.get_token());
    }
    if (!is_ready(wish.loaded)) return false;
    try {
        install(std::exchange(wish, {}).loaded.get());
    } catch (const std::exception& error) {
        notices.push_back({Notice::Level::warning, std::string("The strategy is not changed, since ") + error.what()});
        return false;
    }
    announce_change(team, cast(team).name + " now plays " + std::string(name(team)), journal, notices);
    return true;
}

}  // namespace mirobridge::runtime
