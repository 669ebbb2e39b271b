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

void announce_change(Team team, const std::string& change, LoggedLoop& loop) {
    const bool disarms = loop->has_real_robots(team) && loop->arming().armed();
    if (disarms) loop.apply(input::Stop{});
    loop.tell(disarms ? Notice::Level::warning : Notice::Level::news,
              change + (disarms ? ", and disarmed; arm to play it" : ""));
}

}  // namespace

template <typename T>
void Teams::retire(T leaving) {
    retiring_.push_back(std::async(
        std::launch::async, [](T /*destroyed*/) {}, std::move(leaving)));
}

Teams::~Teams() {
    for (const Team team : both_teams) loading_[team].give_up.request_stop();
}

void Teams::load(Team team, const std::string& flag, const std::string& name) {
    install(make(team, flag, name, {}));
}

void Teams::load_in_background(Team team, const std::string& name) {
    Loading& next = loading_[team];
    next.give_up.request_stop();
    if (next.loaded.valid()) retire(std::move(next.loaded));
    next = {name, std::stop_source()};
}

void Teams::prepare(const Loop& loop) {
    for (const Team team : both_teams) {
        if (playing_[team].program != nullptr) playing_[team].program->playing().hold(loop.holds(team));
    }
}

PerTeam<bool> Teams::follow_up(LoggedLoop& loop) {
    retiring_.remove_if(is_ready<void>);
    PerTeam<bool> replaced;
    for (const Team team : both_teams) {
        if (playing_[team].program != nullptr) tend_program(team, loop);
        replaced[team] = !loading(team).empty() && finish_loading(team, loop);
        if (auto warning = std::exchange(playing_[team].warning, {})) loop.tell(Notice::Level::warning, *warning);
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
    using Kind = input::SetStrategy::Kind;
    if (const std::optional<programs::Source> source = program_named(flag, name, *lab_)) {
        auto program = std::make_unique<programs::LiveProgram>(*source, pace_, stop);
        programs::LiveProgram* same = program.get();
        return {{team, Kind::outside, name}, std::move(program), same};
    }
    if (!is_team_file(name)) return {{team, Kind::built_in, name}, strategy_factory(flag, name, *lab_)()};
    const std::string text = config::load_team_text(flag, name);
    return {{team, Kind::team_file, name, text},
            make_team(config::parse_team(text, name)),
            nullptr,
            config::notice_of_retired_keys(text, name)};
}

void Teams::install(Loaded loaded) {
    loaded.input.serial = ++serial_;
    loaded.input.strategy = loaded.strategy.get();
    Loaded& place = playing_[loaded.input.team];
    if (place.program != nullptr) retire(std::move(place.strategy));
    place = std::move(loaded);
}

void Teams::tend_program(Team team, LoggedLoop& loop) {
    programs::LiveProgram::News news = playing_[team].program->tend();
    for (Notice& notice : news.notices) {
        if (notice.level == Notice::Level::fault && loop->has_real_robots(team)) {
            loop.apply(input::Fault{notice.text});
        } else {
            loop.tell(notice.level, std::move(notice.text));
        }
    }
    if (news.reloaded) announce_change(team, "Reloaded " + playing(team).name, loop);
}

bool Teams::finish_loading(Team team, LoggedLoop& loop) {
    Loading& next = loading_[team];
    if (!next.loaded.valid()) {
        next.loaded = std::async(std::launch::async, &Teams::make, this, team, "the strategy", next.name,
                                 next.give_up.get_token());
    }
    if (!is_ready(next.loaded)) return false;
    try {
        install(std::exchange(next, {}).loaded.get());
    } catch (const std::exception& error) {
        loop.tell(Notice::Level::warning, std::string("The strategy is not changed, since ") + error.what());
        return false;
    }
    announce_change(team, playing(team).name + " now plays " + std::string(name(team)), loop);
    return true;
}

}  // namespace mirobridge::runtime
