#include "tools/experiments/matches/record.hpp"

#include <nlohmann/json.hpp>

#include "core/error.hpp"

namespace mirobridge::matches {
namespace {

using Json = nlohmann::ordered_json;

Seconds rounded(Seconds time) {
    return Seconds(std::round(time.count() * 1000) / 1000);
}

Record::Side side_of(const sim::GameResult& result, Team team) {
    Record::Side side{result.score[team], result.shoot_out_score[team], result.winner == team, result.statistics[team]};
    side.statistics.possession = rounded(side.statistics.possession);
    side.statistics.longest_stuck = rounded(side.statistics.longest_stuck);
    side.statistics.longest_stuck_alone = rounded(side.statistics.longest_stuck_alone);
    return side;
}

Json details_of(const Record::Side& side) {
    const sim::TeamStatistics& statistics = side.statistics;
    Json by_cause = Json::object();
    for (std::size_t i = 0; i < fouls.size(); ++i)
        by_cause[std::string(name(fouls.at(i)))] = statistics.fouls_by_cause.at(i);
    Json json;
    json["shoot_out_goals"] = side.shoot_out_goals;
    json["own_goals"] = statistics.own_goals;
    json["deflections"] = statistics.deflections;
    json["shots"] = statistics.shots;
    json["passes"] = statistics.passes;
    json["possession"] = statistics.possession.count();
    json["fouls"] = by_cause;
    json["penalties_given_away"] = statistics.penalties_given_away;
    json["longest_stuck"] = statistics.longest_stuck.count();
    json["longest_stuck_alone"] = statistics.longest_stuck_alone.count();
    return json;
}

Record::Side read_side(const Json& game, const std::string& which) {
    const Json& json = game.at(which + "_statistics");
    Record::Side side{game.at(which), json.at("shoot_out_goals"), game.at("winner") == which};
    side.statistics = {.own_goals = json.at("own_goals"),
                       .deflections = json.at("deflections"),
                       .shots = json.at("shots"),
                       .passes = json.at("passes"),
                       .possession = Seconds(json.at("possession").get<double>()),
                       .penalties_given_away = json.at("penalties_given_away"),
                       .longest_stuck = Seconds(json.at("longest_stuck").get<double>()),
                       .longest_stuck_alone = Seconds(json.at("longest_stuck_alone").get<double>())};
    for (std::size_t i = 0; i < fouls.size(); ++i) {
        side.statistics.fouls_by_cause.at(i) = json.at("fouls").at(std::string(name(fouls.at(i))));
    }
    return side;
}

}  // namespace

Record record_of(const Game& game, Team home) {
    return {game.number,
            game.seed,
            side_of(game.result, home),
            side_of(game.result, other(home)),
            std::string(name(game.result.ended_in)),
            rounded(game.result.played)};
}

std::string to_json(const Heading& heading, const Record& record) {
    Json json;
    json["game"] = record.number;
    json["seed"] = record.seed;
    json["home"] = record.home.goals;
    json["away"] = record.away.goals;
    json["winner"] = record.home.won ? Json("home") : record.away.won ? Json("away") : Json();
    json["ended_in"] = record.ended_in;
    json["played"] = record.played.count();
    json["home_statistics"] = details_of(record.home);
    json["away_statistics"] = details_of(record.away);
    Json& tournament = json["tournament"];
    tournament["home"] = heading.home;
    tournament["away"] = heading.away;
    tournament["field"] = heading.field;
    tournament["rules"] = heading.rules;
    tournament["games"] = heading.games;
    tournament["seed"] = heading.seed;
    tournament["vary"] = heading.variation;
    tournament["fingerprint"] = heading.fingerprint;
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::pair<Heading, Record> from_json(const std::string& line, const std::string& place) {
    try {
        const Json json = Json::parse(line);
        const Json& tournament = json.at("tournament");
        return {{tournament.at("home"), tournament.at("away"), tournament.at("field"), tournament.at("rules"),
                 tournament.at("games"), tournament.at("seed"), tournament.at("vary"), tournament.at("fingerprint")},
                {json.at("game"), json.at("seed"), read_side(json, "home"), read_side(json, "away"),
                 json.at("ended_in"), Seconds(json.at("played").get<double>())}};
    } catch (const Json::exception& error) {
        const std::string what = error.what();
        throw Error(place + ": not a game (" + what.substr(what.find(' ') + 1) + "); give what `match --json` printed");
    }
}

}  // namespace mirobridge::matches
